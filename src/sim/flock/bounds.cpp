#include "shape/collider.h"
#include "sim/flock/anchor.h"
#include "sim/flock/behavior.h"

namespace throng::sim {
namespace {

struct Bounds final : Behavior {
  std::shared_ptr<const shape::Collider> shape;
  Anchor anchor;
  float weight = 1;

  void describe(config::Table& table) override {
    table.group("shape", shape, "The space to stay in", shape::collider_kinds());
    anchor.describe(table);
    table.add("weight", weight, "Pull back, for each metre outside").range(0, 100).unit("per m").cueable();
  }

  void declare(Needs& needs) const override { anchor.declare(needs); }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    const Vec3 origin = anchor.origin(flock.company);
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      const shape::Collider::Nearest wall = shape->nearest(flock.agents.position[agent] - origin);
      steering.add(agent, wall.outward * (-weight * std::max(0.0F, wall.distance)));
    }
  }
};

}  // namespace

config::Kind<Behavior> bounds_behavior() {
  return config::Kind<Behavior>::of<Bounds>("bounds", "Turns back those who stray out of a space");
}

}  // namespace throng::sim
