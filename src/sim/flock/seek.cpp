#include "sim/flock/behavior.h"
#include "sim/flock/landmark.h"

namespace throng::sim {
namespace {

struct Seek final : Behavior {
  Landmark target;
  float range = 10;
  float distance = 0.5F;
  float weight = 1;

  void describe(config::Table& table) override {
    target.describe(table, "The target");
    table.add("range", range, "Distance from it at which agents notice it").range(0.001, 1e5).unit("m").cueable();
    table.add("distance", distance, "Within this, the pull fades to nothing").range(0.001, 1e5).unit("m").cueable();
    table.add("weight", weight, "Pull toward it").range(0, 100).cueable();
  }

  void declare(Needs& needs) const override { target.declare(needs); }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    const Landmark::View seen = target.view(&flock.company, flock.agents, steering.begin, steering.end, range);
    for (size_t agent = steering.begin; agent < steering.end; ++agent)
      if (const auto nearest = seen.nearest(flock.agents.position[agent], range); nearest.distance < range)
        steering.add(agent, nearest.outward * (-weight * saturate(nearest.distance / distance)));
  }
};

}  // namespace

config::Kind<Behavior> seek_behavior() {
  return config::Kind<Behavior>::of<Seek>("seek", "Heads for a shape, or the nearest of some props or bodies");
}

}  // namespace throng::sim
