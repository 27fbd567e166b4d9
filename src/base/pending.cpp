#include "base/pending.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <map>
#include <random>
#include <set>

#include "base/bytes.h"

namespace throng {
namespace {

// What the names of all a file's drafts begin with, up to their last hyphen.
std::string draft_stem(const Path& target) {
  return fmt::format(".throng-{}", hash_text(hash_bytes(target.filename().string())));
}

}  // namespace

void make_folder_for(const Path& file) {
  std::error_code error;
  if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path(), error);
  if (error) throw WorkError("cannot write '{}': cannot make its folder: {}", file.string(), error.message());
}

void prepare_to_write(const Path& path) try {
  make_folder_for(path);
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) throw InputError("cannot write '{}': it is a folder", path.string());
  if (error == std::errc::filename_too_long) throw InputError("cannot write '{}': {}", path.string(), error.message());
  const PendingFile trial(path);
} catch (const WorkError& failure) {
  if (errno == ENOSPC || errno == EDQUOT) throw;
  throw InputError("{}", failure.what());
}

PendingFile::PendingFile(Path target) : target_(std::move(target)) {
  // Machines that share the folder may have the same process id, so the name is random.
  std::random_device entropy;
  path_ = target_.parent_path() / fmt::format("{}-{:08x}{:08x}.part", draft_stem(target_), entropy(), entropy());
  descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail();
}

PendingFile::~PendingFile() {
  ::close(descriptor_);
  ::unlink(path_.c_str());
}

void PendingFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
  }
}

void PendingFile::sync() {
  if (::fsync(descriptor_) != 0) fail();
}

void PendingFile::commit() {
  sync();
  if (std::rename(path_.c_str(), target_.c_str()) != 0) fail();
}

bool PendingFile::swept() const { return ::access(path_.c_str(), F_OK) != 0; }

void PendingFile::fail() const { throw WorkError("cannot write '{}': {}", target_.string(), last_error()); }

void write_file(const Path& path, std::string_view bytes) {
  while (true) {
    PendingFile file(path);
    try {
      file.append(bytes);
      return file.commit();
    } catch (const WorkError&) {
      if (!file.swept()) throw;
    }
  }
}

bool is_draft(std::string_view name) { return name.starts_with(".throng-") && name.ends_with(".part"); }

void sweep_drafts(const std::vector<Path>& targets) {
  std::map<Path, std::set<std::string>> stems;
  for (const Path& target : targets) stems[target.parent_path()].insert(draft_stem(target));
  std::error_code ignored;
  for (const auto& [folder, wanted] : stems)
    for (const std::string& name : names_in(folder))
      if (is_draft(name) && wanted.contains(name.substr(0, name.rfind('-'))))
        std::filesystem::remove(folder / name, ignored);
}

}  // namespace throng
