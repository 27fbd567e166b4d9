#include "sim/flock/annulus.h"
#include "sim/flock/behavior.h"

namespace throng::sim {
namespace {

struct Orbit final : Behavior {
  Annulus belt;
  float weight = 1;

  void describe(config::Table& table) override {
    belt.describe(table);
    table.add("weight", weight, "Strength beside other behaviors").range(0, 100).cueable();
  }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    const Vec3 up = glm::normalize(belt.axis);
    const Key lanes = flock.key.with("orbit");
    const float easing = 1 / (0.12F * belt.radii.y);
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      const Vec3 lane = lanes.with(flock.agents.id[agent]).in_cube();
      const Vec3 offset = flock.agents.position[agent] - belt.center;
      const Vec3 out = square_to(offset, up);
      const Vec3 own = belt.lane(out, up, lane);
      steering.add(agent, glm::normalize(glm::cross(up, out) + (own - offset) * easing) * weight);
    }
  }
};

}  // namespace

config::Kind<Behavior> orbit_behavior() {
  return config::Kind<Behavior>::of<Orbit>("orbit", "Circles a point, each in a lane of its own within a belt");
}

}  // namespace throng::sim
