#include "cli/command.h"
#include "job/render_job.h"

namespace throng::cli {

Command render_command() {
  const auto job = std::make_shared<job::RenderOptions>();
  return {"render", "Render a scene to frames or video",
          "throng render boil-up --frames 0-59 -o output/b.mp4 -o 'output/b.####.png'", render_options(*job), [job] {
            job::render(*job, stderr);
            return 0;
          }};
}

}  // namespace throng::cli
