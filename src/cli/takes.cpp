#include "cli/command.h"
#include "job/takes_job.h"

namespace throng::cli {

Command takes_command() {
  const auto job = std::make_shared<job::TakesOptions>();
  job::OutputOptions& output = job->render.output;
  return {"takes", "Render a labelled contact sheet of a scene's takes, to pick one from",
          "throng takes procession --seeds 1-4 --vary populations.parade.flow.gap=0.3,1.5 --screen three -o "
          "output/takes.png",
          joined({
              take_options(job->render.take),
              {
                  {"--seeds", "RANGE", "Master seeds, such as 1-12, which is the default without --vary", &job->seeds},
                  {"--vary", "KEY=A,B,C", "A tile for each of these values; may be repeated", &job->varied},
                  {"-o,--output", "PATH", "The sheet; by default SCENE-takes.png", &output.paths},
                  {"--frames", "RANGE", "The frame to show, by default 0; several make a sequence or a video",
                   &output.frames},
                  {"--quality", "QUALITY", "draft (the default), final or reference", &job->render.quality},
                  {"--overwrite", "", "Make it afresh, over whatever is there", &output.overwrite},
                  checkpoints_option(job->render.checkpoints),
              },
              framing_options(output),
          }),
          [job] {
            job::takes(*job, stderr);
            return 0;
          }};
}

}  // namespace throng::cli
