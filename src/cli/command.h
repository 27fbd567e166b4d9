#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace throng::job {
struct TakeOptions;
struct OutputOptions;
}  // namespace throng::job

namespace throng::cli {

// A subcommand, as plain data: only main.cpp includes the parser, which is slow to compile.
struct Command {
  struct Option {
    // "--frames", "-o,--output", or "SCENE" for an argument.
    std::string names;
    std::string value_name;
    std::string help;
    // A plain string is required, and a vector may be repeated.
    std::variant<std::string*, std::optional<std::string>*, std::vector<std::string>*, bool*> target;
    bool required = false;
  };

  std::string name;
  std::string help;
  std::string example;
  std::vector<Option> options;
  // Owns what the options point to. Returns the exit status.
  std::function<int()> run;
};

// SCENE, --seed and --set.
std::vector<Command::Option> take_options(job::TakeOptions& take, const std::vector<Command::Option>& more);

// -o, and all else that says which pixels go in which files.
std::vector<Command::Option> output_options(job::OutputOptions& output, bool required,
                                            std::vector<Command::Option> before);

// Each is in the file of its name.
Command render_command();
Command simulate_command();
Command testcard_command();

}  // namespace throng::cli
