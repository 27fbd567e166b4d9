#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace throng::job {
struct TakeOptions;
struct OutputOptions;
struct RenderOptions;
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
    // Given twice, the last one counts, so a script can add to a stock command. This may refuse that.
    void (*vet_repeat)(const std::string& earlier, const std::string& last) = nullptr;
  };

  std::string name;
  std::string help;
  std::string example;
  std::vector<Option> options;
  // Owns what the options point to. Returns the exit status.
  std::function<int()> run;
};

using Options = std::vector<Command::Option>;

Options joined(std::initializer_list<Options> lists);

// SCENE, and what overrides it.
Options take_options(job::TakeOptions& take);
// -o, and all else that says which frames go in which files.
Options file_options(job::OutputOptions& output, bool required);
// Which pixels of the layout.
Options framing_options(job::OutputOptions& output);
Command::Option checkpoints_option(std::optional<std::string>& folder);
Options render_options(job::RenderOptions& render);

// Each is in the file of its name.
Command render_command();
Command simulate_command();
Command assemble_command();
Command verify_command();
Command compare_command();
Command farm_command();
Command golden_command();
Command takes_command();
Command locate_command();
Command rehearse_command();
Command testcard_command();
Command list_command();
Command new_command();
Command check_command();
Command schema_command();

}  // namespace throng::cli
