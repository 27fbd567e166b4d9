#include "base/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

#include "base/error.h"
#include "base/text.h"

namespace throng {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

std::string extension_of(const Path& path) { return lowercase(path.extension().string()); }

std::string read_file(const Path& path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
  std::string bytes;
  std::array<char, 1U << 16U> block{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0)
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
  if (!file || std::ferror(file.get()) != 0) throw InputError("cannot read '{}': {}", path.string(), last_error());
  return bytes;
}

void prepare_to_write(const Path& path) {
  std::error_code error;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
  if (error) throw InputError("cannot write '{}': cannot make its folder: {}", path.string(), error.message());
  if (std::filesystem::is_directory(path, error)) throw InputError("cannot write '{}': it is a folder", path.string());
  if (error == std::errc::filename_too_long) throw InputError("cannot write '{}': {}", path.string(), error.message());
  try {
    const PendingFile trial(path);
  } catch (const WorkError& failure) {
    throw InputError("{}", failure.what());
  }
}

PendingFile::PendingFile(Path target) : target_(std::move(target)) {
  // Machines that share the folder may have the same process id, so the name is random.
  std::random_device entropy;
  path_ = target_.parent_path() / fmt::format(".throng-{:08x}{:08x}.part", entropy(), entropy());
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

void PendingFile::commit() {
  if (::fsync(descriptor_) != 0 || std::rename(path_.c_str(), target_.c_str()) != 0) fail();
}

void PendingFile::fail() const { throw WorkError("cannot write '{}': {}", target_.string(), last_error()); }

void write_file(const Path& path, std::string_view bytes) {
  PendingFile file(path);
  file.append(bytes);
  file.commit();
}

}  // namespace throng
