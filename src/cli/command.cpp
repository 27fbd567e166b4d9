#include "cli/command.h"

#include "job/take.h"

namespace throng::cli {

std::vector<Command::Option> take_options(job::TakeOptions& take, const std::vector<Command::Option>& more) {
  std::vector<Command::Option> options{
      {"SCENE", "", "A scene file, or the name of a shipped one", &take.scene, true},
      {"--seed", "FILE|NUMBER", "Which take: a seed file, a shipped one, or a master seed", &take.seed},
      {"--set", "KEY=VALUE", "Override a parameter by its dotted key; may be repeated", &take.sets},
      {"--fps", "RATE", "Frames a second, such as 25, 29.97 or 30000/1001", &take.fps},
  };
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

}  // namespace throng::cli
