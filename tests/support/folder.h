#pragma once

#include <string>
#include <vector>

#include "base/scratch.h"

namespace throng::test {

struct Ran {
  int status;
  std::string out;
  std::string err;
  double peak_megabytes;
};

// Where a test keeps its files, and runs programs.
class Folder : public ScratchFolder {
 public:
  Path write(const std::string& name, std::string_view bytes) const;
  std::string read(const std::string& name) const { return read_file(path() / name); }
  // Every file beneath it, sorted; and the same without throng's records.
  std::vector<std::string> all_files() const;
  std::vector<std::string> files() const;

  // Runs a program in this folder, with no shell.
  Ran run(std::vector<std::string> command) const;
  // The arguments are separated by spaces.
  Ran throng(std::string_view arguments) const;
};

// A program that runs in a folder, beside the test.
class Process {
 public:
  Process(const Folder& folder, std::vector<std::string> command);

  // What it has printed so far.
  std::string out() const { return streams_.read("out"); }
  void kill() const;
  // Asks it to end.
  void terminate() const;
  Ran wait() const;

 private:
  Folder streams_;
  int id_ = 0;
};

// Of this process.
int64_t resident_pages();

// The arguments are separated by spaces.
std::vector<std::string> throng_command(std::string_view arguments);

}  // namespace throng::test
