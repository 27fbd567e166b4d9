#include "sim/flock/behavior.h"

namespace throng::sim {
namespace {

// Neighbors alone cannot hold more than a few hundred together. With this pull a school
// keeps turning in on itself, and mills.
struct Centroid final : Behavior {
  float weight = 0.05F;
  float slack = 0;

  void describe(config::Table& table) override {
    table.add("weight", weight, "Pull toward the flock's center").range(0, 100).unit("per m").cueable();
    table.add("slack", slack, "Distance within which there is no pull").range(0, 1e5).unit("m").cueable();
  }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    const size_t end = steering.end;
#pragma omp simd
    for (size_t agent = steering.begin; agent < end; ++agent) {
      const Vec3 inward = flock.centroid - flock.agents.position[agent];
      steering.add(agent, inward * (weight * std::max(0.0F, 1 - slack / (glm::length(inward) + 1e-9F))));
    }
  }
};

}  // namespace

config::Kind<Behavior> centroid_behavior() {
  return config::Kind<Behavior>::of<Centroid>("centroid", "Holds a flock together beyond the range of sight");
}

}  // namespace throng::sim
