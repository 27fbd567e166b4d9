#include <memory>

#include "cli/command.h"
#include "job/check/golden_job.h"

namespace throng::cli {

Command golden_command() {
  const auto job = std::make_shared<job::GoldenOptions>();
  return {
      "golden",
      "Check a suite's frames against their golden ones, or update those",
      "throng golden check tests/golden/shipped.yaml --junit output/golden.xml",
      {
          {"ACTION", "", "check or update", &job->action, true},
          {"SUITE", "", "A file of cases", &job->suite, true},
          {"--case", "NAME", "Only this case; may be repeated", &job->cases},
          {"--report", "FOLDER", "Where failing frames and their heat maps go; by default golden-report", &job->report},
          {"--junit", "FILE.xml", "Write the results for a CI server", &job->junit},
          {"--overwrite", "", "Update even the frames that pass, and let a report replace any file", &job->overwrite},
      },
      [job] { return job::golden(*job, stdout, stderr) ? 0 : 1; }};
}

}  // namespace throng::cli
