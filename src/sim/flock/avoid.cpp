#include "sim/flock/behavior.h"
#include "sim/flock/landmark.h"

namespace throng::sim {
namespace {

Vec3 slide(const Landmark::View& seen, Vec3 from, Vec3 to, float margin) {
  const int hops = std::min(1 + static_cast<int>(2 * glm::length(to - from) / margin), 64);
  const Vec3 hop =
      normalize_or(to - from, Vec3(0)) * std::min(glm::length(to - from) / static_cast<float>(hops), 0.5F * margin);
  Vec3 at = from;
  for (int count = 0; count < hops; ++count) {
    Vec3 next = at + hop;
    shape::Collider::Nearest wall = seen.nearest(next, margin);
    for (int round = 0; round < 3 && wall.distance < 0.99F * margin; ++round)
      wall = seen.nearest(next += wall.outward * (margin - wall.distance), margin);
    // A gap that is too narrow.
    if (wall.distance < 0.6F * margin && wall.distance < seen.nearest(at, margin).distance) break;
    at = next;
  }
  return at;
}

struct Avoid final : Behavior {
  Landmark obstacle;
  float range = 1;
  float weight = 4;
  std::optional<float> clearance;

  void describe(config::Table& table) override {
    obstacle.describe(table, "The obstacle");
    table.add("range", range, "Distance from it at which agents begin to turn").range(0.001, 1e5).unit("m").cueable();
    table.add("weight", weight, "Push away, for one who is about to hit it").range(0, 100).cueable();
    table
        .add("clearance", clearance,
             "The nearest that an agent's middle may come; with any, none cuts through between steps")
        .range(0, 1e5)
        .unit("m")
        .by_default("half a length from props, and otherwise 0");
  }

  void declare(Needs& needs) const override { obstacle.declare(needs); }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    const Landmark::View seen = obstacle.view(&flock.company, flock.agents, steering.begin, steering.end, range);
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      const shape::Collider::Nearest wall = seen.nearest(flock.agents.position[agent], range);
      if (wall.distance >= range || flock.agents.seated(agent)) continue;
      const float closeness = saturate(1 - wall.distance / range);
      const float approach = std::max(0.0F, -glm::dot(flock.agents.heading[agent], wall.outward));
      steering.add(agent, wall.outward * (weight * closeness * glm::mix(0.25F * closeness, 1.0F, approach)));
    }
  }

  // It goes in hops that are too short to cross anything, and is pushed back to its clearance after each.
  void follow_up(const FlockView& flock, const std::any& /*survey*/, Steering& steering, Agents& moved) const override {
    const float margin = clearance.value_or(obstacle.props.empty() ? 0 : 0.5F * flock.length);
    if (margin == 0) return;
    float furthest = 0;
    for (size_t agent = steering.begin; agent < steering.end; ++agent)
      furthest = std::max(furthest, length_squared(moved.position[agent] - flock.agents.position[agent]));
    const float reach = std::sqrt(furthest) + margin;
    const Landmark::View seen = obstacle.view(&flock.company, flock.agents, steering.begin, steering.end, 2 * reach);
    for (size_t agent = steering.begin; agent < steering.end; ++agent)
      if (!moved.seated(agent) && seen.nearest(flock.agents.position[agent], reach).distance < reach)
        moved.position.set(agent, slide(seen, flock.agents.position[agent], moved.position[agent], margin));
  }

  void constrain(const Company* company, Agents& agents, size_t begin, size_t end) const override {
    const Landmark::View seen = obstacle.view(company, agents, begin, end, 0);
    for (size_t agent = begin; agent < end; ++agent) {
      const shape::Collider::Nearest wall = seen.nearest(agents.position[agent], 0);
      if (wall.distance < 0 && !agents.seated(agent))
        agents.position.set(agent, agents.position[agent] - wall.outward * wall.distance);
    }
  }
};

}  // namespace

config::Kind<Behavior> avoid_behavior() {
  return config::Kind<Behavior>::of<Avoid>("avoid", "Steers round an obstacle, and never ends a step inside it");
}

}  // namespace throng::sim
