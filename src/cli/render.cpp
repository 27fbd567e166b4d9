#include "cli/command.h"
#include "job/render_job.h"

namespace throng::cli {

Command render_command() {
  const auto job = std::make_shared<job::RenderOptions>();
  return {"render", "Render a scene to frames or video",
          "throng render boil-up --frames 0-59 -o output/b.mp4 -o 'output/b.####.png'",
          take_options(job->take,
                       {
                           {"-o,--output", "PATH", "A .png, .exr or .mp4; #### is the frame; may be repeated",
                            &job->outputs, true},
                           {"--layout", "LAYOUT", "A layout file, or the name of a shipped one", &job->take.layout},
                           {"--quality", "QUALITY", "draft, final (the default) or reference", &job->quality},
                           {"--frames", "RANGE", "Such as 40 or 0-299; by default the scene's duration", &job->frames},
                           {"--scale", "FACTOR", "Multiply the layout's width and height", &job->scale},
                           {"--crop", "WxH+X+Y", "Render only this window of the scaled picture", &job->crop},
                           {"--overwrite", "", "Replace files that exist", &job->overwrite},
                       }),
          [job] {
            job::render(*job, stderr);
            return 0;
          }};
}

}  // namespace throng::cli
