#include "cli/command.h"
#include "cli/json.h"
#include "job/check/verify_job.h"

namespace throng::cli {
namespace {

using job::frames_text;

std::string summary(const job::Verdict& verdict) {
  if (!verdict.survey.wanting().empty()) return verdict.survey.text();
  const std::string whole = job::frames_phrase(verdict.frames) + " whole";
  if (!verdict.obstacle.empty()) return fmt::format("{} in segments, but {}", whole, verdict.obstacle);
  return verdict.joined.value_or(true) ? whole : whole + " in segments, ready for throng assemble";
}

int report(const std::vector<job::Verdict>& verdicts, bool json) {
  job::Frames wanting;
  Json outputs = Json::array();
  bool sound = true;
  for (const job::Verdict& verdict : verdicts) {
    wanting = job::united(wanting, verdict.survey.wanting());
    sound &= verdict.sound();
    fmt::print(stderr, "{}: {}\n", verdict.path, summary(verdict));
    outputs.push_back({{"path", verdict.path},
                       {"frames", frames_text(verdict.frames)},
                       {"missing", frames_text(verdict.survey.missing)},
                       {"damaged", frames_text(verdict.survey.damaged)},
                       {"foreign", frames_text(verdict.survey.foreign)}});
    if (verdict.joined) outputs.back()["joined"] = *verdict.joined;
  }
  if (json) print_json({{"sound", sound}, {"wanting", frames_text(wanting)}, {"outputs", outputs}});
  if (!json && !wanting.empty()) fmt::print("{}\n", frames_text(wanting));
  return sound ? 0 : 1;
}

}  // namespace

Command verify_command() {
  const auto job = std::make_shared<job::VerifyOptions>();
  const auto json = std::make_shared<bool>();
  return {"verify",
          "Print an output's missing, damaged and foreign frames, as a range for --frames",
          "throng verify 'output/f.####.exr'",
          {
              {"PATH", "", "A video or a sequence, as it was given to -o", &job->path, true},
              {"--frames", "RANGE", "The frames to expect; by default those that were asked for", &job->frames},
              {"--json", "", "Print the result as JSON", json.get()},
          },
          [job, json] { return report(job::verify(*job, stderr), *json); }};
}

}  // namespace throng::cli
