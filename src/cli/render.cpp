#include "cli/command.h"
#include "job/render_job.h"

namespace throng::cli {

Command render_command() {
  const auto job = std::make_shared<job::RenderOptions>();
  return {"render", "Render a scene to frames or video",
          "throng render boil-up --frames 0-59 -o output/b.mp4 -o 'output/b.####.png'",
          output_options(
              job->output, true,
              take_options(job->take,
                           {
                               {"--layout", "LAYOUT", "A layout file, or the name of a shipped one", &job->take.layout},
                               {"--quality", "QUALITY", "draft, final (the default) or reference", &job->quality},
                               {"--loop-blend", "SECONDS",
                                "Loop at the duration, dissolving from the end over this time", &job->loop_blend},
                           })),
          [job] {
            job::render(*job, stderr);
            return 0;
          }};
}

}  // namespace throng::cli
