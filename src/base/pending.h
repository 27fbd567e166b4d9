#pragma once

#include "base/files.h"

// Writing files so that each appears whole or not at all. Several machines may be writing the same one.
namespace throng {

// Throws WorkError.
void make_folder_for(const Path& file);

// Makes the file's folder and proves that a file can be written in it. Throws InputError.
void prepare_to_write(const Path& path);

// A draft under a hidden name beside its target, which is removed unless it is committed. Throws WorkError.
class PendingFile {
 public:
  explicit PendingFile(Path target);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  const Path& target() const { return target_; }
  const Path& path() const { return path_; }
  void append(std::string_view bytes);
  // A full disk may show only now.
  void sync();
  void commit();
  // Whether another process, having finished the same target, has removed this draft.
  bool swept() const;

 private:
  [[noreturn]] void fail() const;

  Path target_;
  Path path_;
  int descriptor_ = -1;
};

void write_file(const Path& path, std::string_view bytes);

// Removes the drafts of these finished files, as a killed process leaves them.
void sweep_drafts(const std::vector<Path>& targets);
bool is_draft(std::string_view name);

}  // namespace throng
