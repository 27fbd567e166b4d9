#include "cli/command.h"
#include "job/render_job.h"

namespace throng::cli {

Command render_command() {
  const auto job = std::make_shared<job::RenderOptions>();
  const auto stats = std::make_shared<bool>();
  return {
      "render", "Render a scene to frames or video",
      "throng render boil-up --frames 0-59 -o output/b.mp4 -o 'output/b.####.png'",
      joined({render_options(*job), {{"--stats", "", "Print where the time went, and the peak memory", stats.get()}}}),
      [job, stats] {
        job::render(*job, stderr, *stats ? stdout : nullptr);
        return 0;
      }};
}

}  // namespace throng::cli
