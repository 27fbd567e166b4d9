#include "job/check/verify_job.h"

#include "job/progress.h"

namespace throng::job {
namespace {

Verdict verify_one(const Ledger& ledger, const Frames& frames, std::FILE* messages) {
  Verdict verdict{ledger.path().pattern(), frames, {}, {}, {}};
  // One file has no place for frames that its job did not ask for.
  const Frames unasked = ledger.path().numbered() ? Frames() : without(frames, ledger.frames());
  const Standing video = ledger.is_video() ? ledger.standing(ledger.video()) : Standing::missing;
  if (ledger.is_video()) verdict.joined = video == Standing::whole;
  Survey& survey = verdict.survey;
  if (video != Standing::whole) survey = ledger.survey(ledger.pieces(without(frames, unasked)), messages);
  if (video == Standing::damaged) {
    if (survey.wanting().empty()) verdict.obstacle = fmt::format("'{}' is damaged", verdict.path);
    survey.damaged = united(survey.damaged, std::exchange(survey.missing, {}));
  }
  if (video == Standing::foreign) {
    (survey.wanting().empty() ? verdict.obstacle : survey.objection) = ledger.objection(ledger.video());
    survey.foreign = united(survey.foreign, std::exchange(survey.missing, {}));
  }
  survey.missing = united(survey.missing, unasked);
  return verdict;
}

// A screen that has since been renamed, or not rendered again, leaves a file that is whole by its own record.
void note_if_apart(const Ledger& first, const Ledger& other, std::FILE* messages) {
  std::array recipes{first.job().recipe, other.job().recipe};
  for (Recipe& recipe : recipes) recipe.values.erase("picture");
  if (const std::string differences = recipes[0].differences(recipes[1]); !differences.empty())
    note(messages, fmt::format("'{}' is from another job than '{}': {}", other.path().pattern(), first.path().pattern(),
                               differences));
}

}  // namespace

std::vector<Verdict> verify(const VerifyOptions& options, std::FILE* messages) {
  const std::vector<FramePath> outputs = claimed_outputs(options.path);
  if (outputs.empty()) refuse_unclaimed(options.path);
  std::vector<Verdict> verdicts;
  std::vector<Ledger> ledgers;
  for (const FramePath& output : outputs) {
    const Ledger& ledger = ledgers.emplace_back(Ledger::open(output));
    if (ledgers.size() > 1) note_if_apart(ledgers.front(), ledger, messages);
    verdicts.push_back(verify_one(ledger, options.frames ? parse_frames(*options.frames) : ledger.frames(), messages));
  }
  return verdicts;
}

}  // namespace throng::job
