#include "sim/flock/behavior.h"

namespace throng::sim {
namespace {

struct Depth final : Behavior {
  config::Place place;
  float least = 0.3F;
  float margin = 1;
  std::optional<float> usual;
  float weight = 0.02F;

  void describe(config::Table& table) override {
    table.note_place(place);
    table.add("least", least, "It never ends a step nearer to the surface").range(-100, 1e4).unit("m").cueable();
    table.add("margin", margin, "Distance from that at which it begins to level off")
        .range(0.01, 1e4)
        .unit("m")
        .cueable();
    table.add("usual", usual, "The depth that the flock's center drifts back to")
        .range(0, 1e4)
        .unit("m")
        .by_default("none")
        .cueable();
    table.add("weight", weight, "Pull toward that").range(0, 100).unit("per m").cueable();
  }

  void declare(Needs& needs) const override { needs.water = place; }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    const float homing = usual ? weight * (flock.company.surface - *usual - flock.self.center.y) : 0;
    const size_t end = steering.end;
#pragma omp simd
    for (size_t agent = steering.begin; agent < end; ++agent) {
      const float closeness = saturate(1 - (flock.depth(agent) - least) / margin);
      steering.y[agent - steering.begin] +=
          homing - closeness * (closeness + 4 * std::max(0.0F, flock.agents.heading.y[agent]));
    }
  }

  void constrain(const Company* company, Agents& agents, size_t begin, size_t end) const override {
    for (size_t agent = begin; agent < end && company != nullptr; ++agent)
      agents.position.y[agent] = std::min(agents.position.y[agent], company->surface - least);
  }
};

}  // namespace

config::Kind<Behavior> depth_behavior() {
  return config::Kind<Behavior>::of<Depth>("depth",
                                           "Keeps under the water's surface, and if wanted about a usual depth");
}

}  // namespace throng::sim
