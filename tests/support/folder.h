#pragma once

#include <string>
#include <vector>

#include "base/files.h"

namespace throng::test {

struct Ran {
  int status;
  std::string out;
  std::string err;
  double peak_megabytes;
};

// A scratch folder that is removed with everything in it.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  Path operator/(const std::string& name) const { return path_ / name; }
  Path write(const std::string& name, std::string_view bytes) const;
  std::string read(const std::string& name) const { return read_file(path_ / name); }
  // Every file beneath it, sorted.
  std::vector<std::string> files() const;

  // Runs a program in this folder, with no shell.
  Ran run(std::vector<std::string> command) const;
  // The arguments are separated by spaces.
  Ran throng(std::string_view arguments) const;

 private:
  Path path_;
};

}  // namespace throng::test
