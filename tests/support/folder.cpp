#include "support/folder.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace throng::test {

Folder::Folder() {
  std::string name = std::filesystem::temp_directory_path() / "throng-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw WorkError("cannot make {}", name);
  path_ = name;
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Path Folder::write(const std::string& name, std::string_view bytes) const {
  prepare_to_write(path_ / name);
  write_file(path_ / name, bytes);
  return path_ / name;
}

std::vector<std::string> Folder::files() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path_))
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(path_));
  std::sort(names.begin(), names.end());
  return names;
}

Ran Folder::run(std::vector<std::string> command) const {
  const Folder streams;
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, path_.c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams / "out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams / "err").c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  rusage usage{};
  if (error != 0 || wait4(child, &status, 0, &usage) != child) throw WorkError("cannot run {}", command[0]);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), streams.read("out"), streams.read("err"),
          static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

Ran Folder::throng(std::string_view arguments) const {
  std::vector<std::string> command{THRONG_PROGRAM};
  for (const std::string_view word : split(arguments, ' '))
    if (!word.empty()) command.emplace_back(word);
  return run(command);
}

}  // namespace throng::test
