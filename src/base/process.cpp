#include "base/process.h"

#include <malloc.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "base/bytes.h"

namespace throng {
namespace {

// It still opens the running program after a new build has taken its name.
constexpr const char* own_file = "/proc/self/exe";

Path installed_or(const char* under_prefix, const char* otherwise) {
  std::error_code error;
  const Path installed = program_path().parent_path().parent_path() / under_prefix;
  return std::filesystem::is_directory(installed, error) ? installed : Path(otherwise);
}

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): the program never sets a variable.
  return value != nullptr ? value : "";
}

Path program_path() { return std::filesystem::read_symlink(own_file); }

Path shipped_folder() { return installed_or("share/throng", THRONG_SOURCE_DIR); }

Path images_module() { return installed_or("lib/throng", THRONG_BINARY_DIR) / "images.so"; }

const std::string& program_build() {
  static const std::string build =
      fmt::format("{}+{}", THRONG_VERSION, hash_text(hash_file(own_file) ^ hash_file(images_module())));
  return build;
}

size_t usable_memory() {
  auto bytes = static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) bytes = std::min<size_t>(bytes, limit.rlim_cur);
  // A farm manager or a container limits a control group, or any that it lies in.
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    Path folder = "/sys/fs/cgroup";
    for (const Path& name : Path(line.replace(0, 3, 1, '.')))
      if (size_t most = 0; std::ifstream((folder /= name) / "memory.max") >> most) bytes = std::min(bytes, most);
  }
  return bytes;
}

size_t peak_memory() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<size_t>(usage.ru_maxrss) * 1024;
}

void keep_freed_memory() {
#ifdef __GLIBC__
  // NOLINTBEGIN(concurrency-mt-unsafe): there are no other threads yet.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  // Each other thread's heaps are of 64 MB, and one that falls empty is given back unless the pad is as large.
  mallopt(M_TOP_PAD, 64 << 20);
  // NOLINTEND(concurrency-mt-unsafe)
#endif
}

bool run_program(std::vector<std::string> command) {
  std::vector<char*> arguments(command.size() + 1);
  for (size_t index = 0; index < command.size(); ++index) arguments[index] = command[index].data();
  pid_t child = 0;
  int status = 0;
  return posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0 &&
         waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace throng
