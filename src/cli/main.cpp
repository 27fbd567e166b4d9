#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "base/parallel.h"
#include "base/process.h"
#include "base/text.h"
#include "cli/command.h"
#include "job/options.h"

namespace throng::cli {
namespace {

constexpr int work_failed = 1;
constexpr int bad_input = 2;

// Every value is taken as text: CLI11 would read 0100 as octal.
struct Declare {
  CLI::App& app;
  const Command::Option& option;

  CLI::Option* operator()(bool* flag) const { return app.add_flag(option.names, *flag, option.help); }
  CLI::Option* operator()(std::vector<std::string>* list) const {
    // Otherwise a repeated option would swallow the SCENE after it.
    return app.add_option(option.names, *list, option.help)->allow_extra_args(!option.names.starts_with('-'));
  }
  template <typename Text>
  CLI::Option* operator()(Text* text) const {
    const auto take = [text, vet = option.vet_repeat](const std::vector<std::string>& given) {
      for (const std::string& earlier : given)
        if (vet != nullptr && earlier != given.back()) vet(earlier, given.back());
      *text = given.back();
      return true;
    };
    return app.add_option(option.names, CLI::callback_t(take), option.help)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
};

// What a stray argument was probably meant to be.
std::string advice(const CLI::App& app) {
  const bool top = app.get_subcommands().empty();
  const CLI::App& chosen = top ? app : *app.get_subcommands().front();
  std::vector<std::string> names;
  for (const CLI::App* command : chosen.get_subcommands({})) names.push_back(command->get_name());
  for (const CLI::Option* option : chosen.get_options())
    if (!top && !option->get_positional()) names.push_back(option->get_name());
  const std::string stray = chosen.remaining().front();
  if (!top && !stray.starts_with('-')) return fmt::format("unexpected argument '{}'", stray);
  return fmt::format("unknown {} '{}'; {}", top ? "command" : "option", stray,
                     suggest(stray.substr(0, stray.find('=')), names));
}

int run(int argc, char** argv) {
  CLI::App app("Renders living crowds for panoramas and LED walls", "throng");
  app.set_version_flag("--version", [] { return "throng " + program_build(); });
  app.require_subcommand(1);
  app.footer("Example: throng render boil-up --frames 0 -o frenzy.png");
  std::optional<std::string> threads;
  std::optional<std::string> directory;
  std::vector<Command> commands{list_command(),    new_command(),      check_command(),    schema_command(),
                                render_command(),  simulate_command(), assemble_command(), verify_command(),
                                compare_command(), farm_command(),     golden_command(),   takes_command(),
                                locate_command(),  rehearse_command(), testcard_command()};
  for (Command& command : commands) {
    if (std::ranges::none_of(command.options, [](const auto& option) { return option.names == "--threads"; }))
      command.options.push_back({"--threads", "N", "By default, every core that the process may use", &threads});
    command.options.push_back({"-C,--directory", "FOLDER", "Work as if started there", &directory});
    CLI::App& sub = *app.add_subcommand(command.name, command.help)->footer("Example: " + command.example);
    for (const Command::Option& option : command.options)
      std::visit(Declare{sub, option}, option.target)->type_name(option.value_name)->required(option.required);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    if (!app.remaining().empty() && !app.get_subcommands().empty()) throw InputError("options go after the command");
    throw InputError("{} (see --help)", app.remaining(true).empty() ? std::string(error.what()) : advice(app));
  }
  if (directory && chdir(directory->c_str()) != 0) throw InputError("--directory {}: {}", *directory, last_error());
  if (threads) set_thread_count(job::thread_option(*threads));
  const int status =
      std::ranges::find_if(commands, [&](const Command& command) { return app.got_subcommand(command.name); })->run();
  if (std::fflush(stdout) != 0) throw WorkError("cannot write to standard output");
  return status;
}

int complain(const char* message, int status) {
  for (const std::string_view line : split(message, '\n'))
    // NOLINTNEXTLINE(modernize-use-std-print): that may throw.
    std::fprintf(stderr, "throng: %.*s\n", static_cast<int>(line.size()), line.data());
  return status;
}

}  // namespace
}  // namespace throng::cli

int main(int argc, char** argv) {
  using namespace throng::cli;
  // A limit on the size of files then gives an error, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  throng::keep_freed_memory();
  try {
    return run(argc, argv);
  } catch (const throng::InputError& error) {
    return complain(error.what(), bad_input);
  } catch (const std::bad_alloc&) {
    return complain("out of memory", work_failed);
  } catch (const std::exception& error) {
    return complain(error.what(), work_failed);
  }
}
