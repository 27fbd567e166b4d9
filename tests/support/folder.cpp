#include "support/folder.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <regex>

#include "base/error.h"
#include "base/pending.h"
#include "base/text.h"

namespace throng::test {

Path Folder::write(const std::string& name, std::string_view bytes) const {
  prepare_to_write(path() / name);
  write_file(path() / name, bytes);
  return path() / name;
}

std::vector<std::string> Folder::all_files() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path()))
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(path()));
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> Folder::files() const {
  std::vector<std::string> names = all_files();
  std::erase_if(names, [](const std::string& name) { return name.contains(".throng/"); });
  return names;
}

Ran Folder::run(std::vector<std::string> command) const { return Process(*this, std::move(command)).wait(); }

Ran Folder::throng(std::string_view arguments) const {
  // Only a slow run prints these, and no test may depend on the clock.
  static const std::regex progress(R"(\w+: \d+%, [\d:]+ left\n)");
  Ran ran = run(throng_command(arguments));
  ran.err = std::regex_replace(ran.err, progress, "");
  return ran;
}

Process::Process(const Folder& folder, std::vector<std::string> command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, (folder / "").c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams_ / "out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams_ / "err").c_str(), O_WRONLY | O_CREAT, 0600);
  const int error = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw WorkError("cannot run {}", command[0]);
}

void Process::kill() const { ::kill(id_, SIGKILL); }

void Process::terminate() const { ::kill(id_, SIGTERM); }

Ran Process::wait() const {
  int status = 0;
  rusage usage{};
  if (wait4(id_, &status, 0, &usage) != id_) throw WorkError("cannot wait for process {}", id_);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), streams_.read("out"), streams_.read("err"),
          static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

int64_t resident_pages() { return parse_integer(split(read_file("/proc/self/statm"), ' ').at(1)).value(); }

std::vector<std::string> throng_command(std::string_view arguments) {
  std::vector<std::string> command{THRONG_PROGRAM};
  for (const std::string_view word : split(arguments, ' '))
    if (!word.empty()) command.emplace_back(word);
  return command;
}

}  // namespace throng::test
