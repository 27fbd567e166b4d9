#include "cli/command.h"
#include "job/testcard_job.h"

namespace throng::cli {

Command testcard_command() {
  const auto job = std::make_shared<job::TestcardOptions>();
  return {"testcard", "Write a layout's test card, plan and slices; with no file named, all three",
          "throng testcard led-concourse -o 'output/card-{screen}.mov' --delivery hap --plan output/plan.svg",
          joined({
              {
                  {"LAYOUT", "", "A layout file, or the name of a shipped one", &job->layout, true},
                  {"--set", "KEY=VALUE", "Override one of its parameters; may be repeated", &job->sets},
                  {"--plan", "FILE.svg", "Draw the venue from above", &job->plan},
                  {"--csv", "FILE.csv", "List each screen's rectangle on the canvas", &job->csv},
                  {"--fps", "RATE", "Frames a second; by default 30", &job->fps},
              },
              file_options(job->output, false),
              framing_options(job->output),
          }),
          [job] {
            job::testcard(*job, stderr);
            return 0;
          }};
}

}  // namespace throng::cli
