#include "sim/flock/behavior.h"
#include "sim/flock/landmark.h"

namespace throng::sim {
namespace {

struct Avoid final : Behavior {
  Landmark obstacle;
  float range = 1;
  float weight = 4;

  void describe(config::Table& table) override {
    obstacle.describe(table, "The obstacle");
    table.add("range", range, "Distance from it at which agents begin to turn").range(0.001, 1e5).unit("m").cueable();
    table.add("weight", weight, "Push away, for one who is about to hit it").range(0, 100).cueable();
  }

  void declare(Needs& needs) const override { obstacle.declare(needs); }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    const Landmark::View seen = obstacle.view(&flock.company, flock.agents, steering.begin, steering.end, range);
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      const shape::Collider::Nearest wall = seen.nearest(flock.agents.position[agent]);
      if (wall.distance >= range) continue;
      const float closeness = saturate(1 - wall.distance / range);
      const float approach = std::max(0.0F, -glm::dot(flock.agents.heading[agent], wall.outward));
      steering.add(agent, wall.outward * (weight * closeness * glm::mix(0.25F * closeness, 1.0F, approach)));
    }
  }

  void constrain(const Company* company, Agents& agents, size_t begin, size_t end) const override {
    const Landmark::View seen = obstacle.view(company, agents, begin, end, 0);
    for (size_t agent = begin; agent < end; ++agent) {
      const shape::Collider::Nearest wall = seen.nearest(agents.position[agent]);
      if (wall.distance < 0) agents.position.set(agent, agents.position[agent] - wall.outward * wall.distance);
    }
  }
};

}  // namespace

config::Kind<Behavior> avoid_behavior() {
  return config::Kind<Behavior>::of<Avoid>("avoid", "Steers round an obstacle, and never ends a step inside it");
}

}  // namespace throng::sim
