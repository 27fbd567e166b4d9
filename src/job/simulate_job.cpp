#include "job/simulate_job.h"

#include "base/lists.h"
#include "base/process.h"
#include "job/camera_log.h"
#include "job/event_log.h"
#include "job/json.h"
#include "job/options.h"
#include "job/player.h"
#include "job/progress.h"
#include "shape/ply.h"

namespace throng::job {
namespace {

// One population's files.
struct Export {
  Ledger ledger;
  Frames work;
};

Recipe motion_recipe(const Take& take) {
  Recipe recipe = take.recipe(Take::Concern::motion);
  recipe.put("build", program_build());
  return recipe;
}

std::string dna_of(const std::string& population, const std::vector<sim::Agent>& agents) {
  std::string text;
  for (const sim::Agent& agent : agents) {
    if (!agent.character) continue;
    // A string in JSON is one in YAML too.
    const nlohmann::json name = fmt::format("{}-{}", population, agent.id);
    text += fmt::format("  # At x = {:.1f} m.\n  {}: {}\n", agent.pose.placement.position.x, json_text(name),
                        agent.character->dna.yaml());
  }
  return text;
}

// Of the run, which may have been given as frames.
double end_of(const SimulateOptions& options, const Scene& scene, const Frames& frames, double usual) {
  if (!options.frames) return usual;
  const double last = scene.fps.time_of(frames.back());
  if (options.seconds && last > usual)
    throw InputError("--frames {} goes on past --seconds {}", *options.frames, *options.seconds);
  return options.seconds ? usual : last;
}

Replace replace_of(const SimulateOptions& options) {
  return options.overwrite ? Replace::everything : Replace::nothing;
}

std::vector<Export> prepare_exports(const SimulateOptions& options, const Take& take, const Frames& frames,
                                    std::FILE* messages) {
  const std::string& pattern = *options.export_path;
  const Scene& scene = take.scene();
  if (extension_of(pattern) != ".ply") throw InputError("--export {}: the name must end in .ply", pattern);
  if (scene.world.populations.size() > 1 && !pattern.contains("{population}"))
    throw InputError("--export {}: the scene has several populations, so the path needs {{population}}", pattern);
  Recipe recipe = motion_recipe(take);
  recipe.put("fps", scene.fps.text());
  std::vector<Export> exports;
  for (const auto& population : scene.world.populations) {
    recipe.put("population", population.name);
    const Ledger ledger(FramePath(pattern).with("{population}", population.name), {recipe, scene.fps, {}, 0, {}},
                        frames, replace_of(options));
    prepare_to_write(ledger.path().at(frames.back()));
    exports.push_back({ledger, ledger.work(ledger.pieces(frames), messages)});
    ledger.refuse_strangers();
  }
  return exports;
}

void export_agents(const Ledger& ledger, int64_t frame, const std::vector<sim::Agent>& agents) {
  const auto rows = mapped(
      agents, [](const sim::Agent& agent) { return shape::PlyRow{agent.pose.placement, agent.velocity, agent.id}; });
  PendingFile file(ledger.path().at(frame));
  file.append(shape::encode_placements(rows));
  ledger.commit(file, {frame});
}

}  // namespace

Simulated simulate(const SimulateOptions& options, std::FILE* messages) {
  const Take take(options.take);
  const Scene& scene = take.scene();
  double end = options.seconds ? number_option("--seconds", *options.seconds, 0, 1e7) : scene.duration;
  const Frames frames = options.export_path || options.frames ? parse_frames(options.frames, scene.fps, end) : Frames();
  end = end_of(options, scene, frames, end);
  const std::vector<Export> exports =
      options.export_path ? prepare_exports(options, take, frames, messages) : std::vector<Export>();

  std::optional<CameraLog> camera;
  if (options.export_path) camera.emplace(*options.export_path, take, frames, replace_of(options), messages);
  std::optional<EventLog> log;
  if (options.events) {
    Recipe recipe = motion_recipe(take);
    recipe.put("--seconds", fmt::format("{}", end));
    log.emplace(*options.events, recipe, replace_of(options), messages);
  }

  const std::unique_ptr<Checkpoints> checkpoints = open_checkpoints(options.checkpoints, take, messages);
  // Skipping ahead would lose events.
  if (checkpoints && log) checkpoints->only_save();
  if (!exports.empty()) check_pin_ahead(take, checkpoints.get(), scene.fps.time_of(frames.front()), messages);
  Player player(take, checkpoints.get());
  player.warn_on(messages);
  const sim::World& world = player.world();
  Progress progress(messages);
  const auto all_steps = static_cast<double>(world.step_at(end) - world.next_step());
  const auto report = [&](double /*share*/) {
    progress.update(static_cast<double>(world.steps_done()) / all_steps);
    if (log) log->add(world.events());
  };
  Frames work = camera && camera->wanted() ? frames : Frames();
  for (const Export& each : exports) {
    each.ledger.claim();
    work = united(work, each.work);
  }
  for (const int64_t frame : work) {
    const std::vector<std::vector<sim::Agent>> agents = player.agents_at(scene.fps.time_of(frame), report);
    for (size_t population = 0; population < exports.size(); ++population)
      if (holds(exports[population].work, frame)) export_agents(exports[population].ledger, frame, agents[population]);
    camera->add(frame, player);
  }
  if (camera) camera->finish();
  for (const Export& each : exports) Ledger::sweep(each.ledger.pieces(frames));
  player.advance_to(end, report);
  if (log) log->finish();

  Simulated result{world.steps_done(),    player.agent_steps(),
                   player.step_seconds(), world.time_of(world.next_step()),
                   world.hash(),          {}};
  for (const auto& population : world.populations()) {
    const std::vector<sim::Agent> agents = population.value->agents(1);
    result.populations.push_back({population.name, sim::measure(agents)});
    result.dna += dna_of(population.name, agents);
  }
  return result;
}

}  // namespace throng::job
