#include "job/simulate_job.h"

#include "job/frames.h"
#include "job/options.h"
#include "job/player.h"
#include "job/progress.h"
#include "shape/ply.h"

namespace throng::job {
namespace {

std::vector<FramePath> prepare_exports(const std::string& pattern, const Scene& scene, const Frames& frames,
                                       bool overwrite) {
  if (extension_of(pattern) != ".ply") throw InputError("--export {}: the name must end in .ply", pattern);
  if (scene.world.populations.size() > 1 && pattern.find("{population}") == std::string::npos)
    throw InputError("--export {}: the scene has several populations, so the path needs {{population}}", pattern);
  std::vector<FramePath> paths;
  for (const auto& population : scene.world.populations) {
    paths.push_back(FramePath(pattern).with("{population}", population.name));
    paths.back().prepare(frames, overwrite);
  }
  return paths;
}

void export_agents(const Path& file, const std::vector<sim::Agent>& agents) {
  std::vector<shape::PlyRow> rows;
  rows.reserve(agents.size());
  for (const sim::Agent& agent : agents) rows.push_back({agent.pose.placement, agent.velocity, agent.id});
  write_file(file, shape::encode_placements(rows));
}

}  // namespace

Simulated simulate(const SimulateOptions& options, std::FILE* messages) {
  const Take take(options.take);
  const Scene& scene = take.scene();
  double end = options.seconds ? number_option("--seconds", *options.seconds, 0, 1e7) : scene.duration;
  const Frames frames = options.export_path || options.frames ? parse_frames(options.frames, scene.fps, end) : Frames();
  if (options.frames) {
    const double last = scene.fps.time_of(frames.back());
    if (options.seconds && last > end)
      throw InputError("--frames {} goes on past --seconds {}", *options.frames, *options.seconds);
    if (!options.seconds) end = last;
  }
  const std::vector<FramePath> exports = options.export_path
                                             ? prepare_exports(*options.export_path, scene, frames, options.overwrite)
                                             : std::vector<FramePath>();

  Player player(take);
  const sim::World& world = player.world();
  Progress progress(messages, "Progress");
  const auto all_steps = static_cast<double>(world.step_at(end) - world.next_step());
  const auto report = [&](double /*share*/) { progress.update(static_cast<double>(world.steps_done()) / all_steps); };
  for (size_t index = 0; index < frames.size() && !exports.empty(); ++index) {
    const std::vector<std::vector<sim::Agent>> agents = player.agents_at(scene.fps.time_of(frames[index]), report);
    for (size_t population = 0; population < exports.size(); ++population)
      export_agents(exports[population].at(frames[index]), agents[population]);
  }
  player.advance_to(end, report);

  Simulated result{world.steps_done(),    player.agent_steps(),
                   player.step_seconds(), world.time_of(world.next_step()),
                   world.hash(),          {}};
  for (const auto& population : world.populations())
    result.populations.push_back({population.name, sim::measure(population.value->agents(1))});
  return result;
}

}  // namespace throng::job
