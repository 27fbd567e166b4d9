#include "base/error.h"
#include "base/text.h"
#include "job/farm/plan.h"

namespace throng::job {
namespace {

std::string shell_line(Words words) {
  for (std::string& word : words) word = shell_word(word);
  return join(words, " ");
}

}  // namespace

// Nothing of the user's goes in an #SBATCH line, whose quoting is not the shell's.
std::vector<Script> slurm_scripts(const FarmPlan& plan, const Path& folder, const Words& sbatch_options) {
  // Arrays stop here unless a site has raised MaxArraySize.
  constexpr int64_t most_tasks = 1000;
  if (plan.shards > most_tasks) throw InputError("--shards: Slurm's arrays hold up to {} tasks", most_tasks);
  if (folder.string().contains('\\'))
    throw InputError("Slurm cannot log to '{}', since it drops a backslash from a path; give another --folder",
                     folder.string());

  const auto throng = [&](const Words& words) {
    return fmt::format("{} {}", shell_word(plan.program.string()), shell_line(words));
  };
  const auto script = [&](std::string_view about, const std::string& body) {
    return fmt::format("#!/bin/sh\n# {}\nset -eu\ncd {}\n{}\n", about, shell_word(plan.directory.string()), body);
  };
  const auto stage = [&](const std::string& name, std::string_view job_id) {
    return shell_line({"--job-name=throng-" + name,
                       fmt::format("--output={}/{}-{}.log", replaced(folder.string(), "%", "%%"), name, job_id),
                       folder / (name + ".sh")});
  };
  std::string finish = throng(plan.finish);
  for (const Words& verify : plan.verifies) finish += fmt::format("\n{}", throng(verify));
  Words sbatch{"sbatch", "--parsable", "--open-mode=append"};
  sbatch.insert(sbatch.end(), sbatch_options.begin(), sbatch_options.end());

  const std::string submit = fmt::format(R"(submit() {{
  id=$({} "$@") || exit
  echo "${{id%%;*}}"
}}
checkpoints='' shards=''
trap '[ -z "$checkpoints" ] || scancel "$checkpoints" ${{shards:+"$shards"}}' EXIT
checkpoints=$(submit {})
# With afterok, one killed task would leave the rest waiting for ever.
shards=$(submit --dependency="afterany:$checkpoints" --array=1-{} {})
finish=$(submit --dependency="afterany:$shards" {})
trap - EXIT
printf 'checkpoints %s\nshards %s\nfinish %s\n' "$checkpoints" "$shards" "$finish")",
                                         shell_line(sbatch), stage("checkpoints", "%j"), plan.shards,
                                         stage("shards", "%A_%a"), stage("finish", "%j"));
  return {
      {"checkpoints.sh",
       script("Simulates the take once, so that each shard can start near its frames.", throng(plan.simulate))},
      {"shards.sh", script("Renders one shard.",
                           fmt::format(R"({} --shard "$SLURM_ARRAY_TASK_ID/{}")", throng(plan.shard), plan.shards))},
      {"finish.sh", script("Checks every frame, renders what is missing, and assembles the videos.", finish)},
      {"submit.sh",
       script("Submits the three jobs and prints their ids. Run it again to finish a job that has failed.", submit)}};
}

}  // namespace throng::job
