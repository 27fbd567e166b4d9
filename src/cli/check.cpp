#include "cli/command.h"
#include "job/author/check_job.h"

namespace throng::cli {

Command check_command() {
  const auto job = std::make_shared<job::CheckOptions>();
  Options options{{"FILE", "", "Scenes, seeds, layouts, deliveries or suites; each scene is tried with the others",
                   &job->files, true}};
  for (Command::Option option : render_options(job->render)) {
    option.required = false;
    for (const char* name : {"--seed", "--set", "--fps", "--layout", "-o,--output", "--delivery", "--frames", "--scale",
                             "--screen", "--quality", "--loop-blend", "--timecode", "--audio"})
      if (option.names == name) options.push_back(option);
  }
  options.push_back({"--quick", "", "Skip the estimate of time and disk, which takes some seconds", &job->quick});
  return {"check", "Give every error in some files; for a good job, its size, time and disk",
          "throng check bait-ball led-concourse hap-q", options, [job] {
            job::check(*job, stdout);
            return 0;
          }};
}

}  // namespace throng::cli
