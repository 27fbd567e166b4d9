#include "cli/command.h"
#include "job/assemble_job.h"

namespace throng::cli {

Command assemble_command() {
  const auto job = std::make_shared<job::AssembleOptions>();
  return {"assemble", "Join a video's segments, or encode finished frames to any delivery",
          "throng assemble 'output/f.####.exr' -o output/show.mov --delivery hap-q",
          joined({
              {
                  {"PATH", "", "A video or a sequence, as it was given to -o", &job->path, true},
                  {"--fps", "RATE", "Frames a second; by default as rendered", &job->fps},
                  {"--set", "KEY=VALUE", "Override a parameter of the grade; may be repeated", &job->look.sets},
                  {"--scene", "SCENE", "Take the grade and overlays for EXR frames afresh from this", &job->look.scene},
                  {"--seed", "FILE|NUMBER", "And from this take of it", &job->look.seed},
                  {"--layout", "LAYOUT", "The frames' layout, if it is not that scene's own", &job->look.layout},
              },
              file_options(job->output, false),
          }),
          [job] {
            job::assemble(*job, stderr);
            return 0;
          }};
}

}  // namespace throng::cli
