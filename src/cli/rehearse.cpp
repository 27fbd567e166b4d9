#include "cli/command.h"
#include "live/rehearse_job.h"

namespace throng::cli {

Command rehearse_command() {
  const auto job = std::make_shared<live::RehearseOptions>();
  return {
      "rehearse", "Play a scene live in a browser, and keep what is done to it as a seed file",
      "throng rehearse procession --osc 3333",
      joined({
          take_options(job->take),
          {
              {"--takes", "FOLDER", "Where takes are saved; by default takes", &job->takes},
              {"--port", "PORT", "The page's; by default any that is free", &job->port},
              {"--listen", "ADDRESS", "The name or address that browsers reach this machine by; by default 127.0.0.1",
               &job->listen},
              {"--osc", "PORT", "Take OSC and TUIO on this UDP port; 0 is any that is free", &job->osc},
              {"--osc-listen", "ADDRESS", "Where to take them; by default 127.0.0.1, and 0.0.0.0 is every network",
               &job->osc_listen},
              {"--tuio", "SCREEN", "The screen that TUIO cursors move over; by default the whole canvas", &job->tuio},
          },
      }),
      [job] {
        live::rehearse(*job, stdout, stderr);
        return 0;
      }};
}

}  // namespace throng::cli
