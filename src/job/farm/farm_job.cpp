#include "job/farm/farm_job.h"

#include "base/process.h"
#include "job/ledger/reports.h"
#include "job/options.h"
#include "job/progress.h"

namespace throng::job {
namespace {

namespace fs = std::filesystem;

Words command(const std::string& name, const Words& words, const Words& more) {
  Words all{name};
  all.insert(all.end(), words.begin(), words.end());
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

// Its own for each set of outputs, so that one job's scripts do not replace another's.
Path usual_folder(const Words& outputs) {
  return Path("throng-farm") / hash_text(hash_bytes(join(outputs, "\n"))).substr(0, 8);
}

FarmPlan plan_of(const FarmOptions& options, const Path& folder, std::FILE* messages) {
  const OutputOptions& output = options.render.output;
  FarmPlan plan{
      program_path(), fs::current_path(), integer_option("--shards", options.shards, 1, 1'000'000), {}, {}, {}, {}};
  const Shoot shoot(options.render, messages);
  const Order order = shoot.order();
  const Shipment trial(output, order, messages);
  const bool video = std::ranges::any_of(output.paths, media::names_a_video);
  if (const size_t units = video ? segments_of(order.frames).size() : order.frames.size();
      std::cmp_less(units, plan.shards)) {
    plan.shards = static_cast<int64_t>(units);
    note(messages, fmt::format("the job is only {}, so it has no more shards than that",
                               counted(units, video ? "segment" : "frame")));
  }

  const std::string checkpoints = options.render.checkpoints.value_or(folder / "checkpoints");
  plan.simulate = command("simulate", options.take_words,
                          {"--seconds", fmt::format("{}", shoot.last_time()), "--checkpoints", checkpoints});
  plan.shard = command("render", options.render_words,
                       options.render.checkpoints ? Words() : Words{"--checkpoints", checkpoints});
  plan.finish = plan.shard;
  if (output.replace() == Replace::everything) plan.finish.emplace_back("--resume");
  for (const std::string& path : output.paths)
    plan.verifies.push_back(
        {"verify", path.starts_with('-') ? "./" + path : path, "--frames", frames_text(order.frames)});
  return plan;
}

}  // namespace

void farm(const FarmOptions& options, std::FILE* results, std::FILE* messages) {
  const bool slurm = choice_option("ENGINE", options.engine, {"slurm", "openjd"}) == 0;
  if (!slurm && (options.submit || !options.sbatch_words.empty()))
    throw InputError("{} is for Slurm; give the template to your scheduler, which has its own such settings",
                     options.submit ? "--submit" : options.sbatch_words[0]);
  const Path folder = options.folder.value_or(usual_folder(options.render.output.paths));
  const FarmPlan plan = plan_of(options, folder, messages);
  const std::vector<Script> scripts =
      slurm ? slurm_scripts(plan, fs::absolute(folder), options.sbatch_words) : std::vector{openjd_template(plan)};
  for (const Script& script : scripts) prepare_report(folder / script.name, options.render.output.overwrite);
  for (const Script& script : scripts) {
    write_report(folder / script.name, script.text, options.render.output.overwrite);
    if (slurm) fs::permissions(folder / script.name, fs::perms::owner_exec, fs::perm_options::add);
  }
  const Path entry = folder / scripts.back().name;
  if (!options.submit) return fmt::print(results, "{}\n", entry.string());
  if (!run_program({"sh", fs::absolute(entry)}))
    throw WorkError("Slurm did not take the job; its scripts are in '{}'", folder.string());
}

}  // namespace throng::job
