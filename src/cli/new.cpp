#include <fmt/core.h>

#include "base/text.h"
#include "cli/command.h"
#include "job/author/new_job.h"

namespace throng::cli {

Command new_command() {
  struct Given {
    std::string scene;
    std::string folder;
    std::optional<std::string> layout;
  };
  const auto given = std::make_shared<Given>();
  return {"new",
          "Copy a scene and its layout into a folder, with every key explained",
          "throng new bait-ball my-show --layout led-concourse",
          {
              {"SCENE", "", "A scene file, or the name of a shipped one", &given->scene, true},
              {"DIR", "", "The folder, which is made if need be", &given->folder, true},
              {"--layout", "LAYOUT", "Copy this layout in place of the scene's", &given->layout},
          },
          [given] {
            const std::vector<Path> paths = job::copy_scene(given->scene, given->layout, given->folder);
            fmt::print(stderr, "Wrote {} and {}. Edit them, then run: throng check {}\n", paths[0].string(),
                       paths[1].string(), shell_word(paths[0].string()));
            return 0;
          }};
}

}  // namespace throng::cli
