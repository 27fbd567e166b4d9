#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace throng {

using Path = std::filesystem::path;

// In lower case, with its dot.
std::string extension_of(const Path& path);

// Throws InputError with the system's reason.
std::string read_file(const Path& path);

// Makes the file's folder and proves that a file can be written in it. Throws InputError.
void prepare_to_write(const Path& path);

// A file that appears whole or not at all: it is written under a hidden name beside its target,
// and removed unless it is committed.
class PendingFile {
 public:
  explicit PendingFile(Path target);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  const Path& path() const { return path_; }
  void append(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  Path target_;
  Path path_;
  int descriptor_ = -1;
};

void write_file(const Path& path, std::string_view bytes);

}  // namespace throng
