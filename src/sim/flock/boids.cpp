#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/flock/boids.cpp"
#include <hwy/foreach_target.h>

#include "sim/flock/lanes-inl.h"
#include "sim/flock/sight.h"

#ifndef THRONG_BOID_WEIGHTS
#define THRONG_BOID_WEIGHTS
namespace throng::sim {

struct BoidWeights {
  float range = 0.5F;
  float spacing = 0.25F;
  float separation = 1.5F;
  float alignment = 1;
  float cohesion = 0.6F;

  float sight() const { return std::max(range, spacing); }
};

}  // namespace throng::sim
#endif

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

// Reynolds's three rules, added to the agent's own heading.
class BoidRule {
 public:
  explicit BoidRule(const BoidWeights& weights)
      : weights_(weights), away_(zeros()), headings_(zeros()), offsets_(zeros()), count_(all(0)) {}

  HWY_INLINE void see(const Sighting& other) {
    const Mask near = hn::And(other.in_view, other.distance < all(weights_.spacing));
    const Mask seen = hn::And(other.in_view, other.distance < all(weights_.range));
    // The push falls from one at touching to nothing at the spacing.
    away_ = choose(near, away_ - other.offset * (all(1) / other.distance - all(1 / weights_.spacing)), away_);
    headings_ = choose(seen, headings_ + other.heading, headings_);
    offsets_ = choose(seen, offsets_ + other.offset, offsets_);
    count_ = hn::IfThenElse(seen, count_ + all(1), count_);
  }

  HWY_INLINE Vectors wish(const Vectors& heading) const {
    const Floats share = all(1) / hn::Max(count_, all(1));
    return heading + away_ * all(weights_.separation) + headings_ * (share * all(weights_.alignment)) +
           offsets_ * (share * all(weights_.cohesion / weights_.range));
  }

 private:
  BoidWeights weights_;
  Vectors away_;
  Vectors headings_;
  Vectors offsets_;
  Floats count_;
};

void steer_boids(const BoidWeights& weights, float view_cosine, const FlockView& flock, Steering& steering) {
  steer_by_neighbors<BoidRule>(weights, view_cosine, flock, steering);
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {
namespace {

HWY_EXPORT(steer_boids);

struct Boids final : Behavior {
  BoidWeights weights;
  FieldOfView view;

  void describe(config::Table& table) override {
    table.add("range", weights.range, "How far an agent sees").range(0.001, 1e4).unit("m").cueable();
    table.add("spacing", weights.spacing, "Distance that it likes to keep").range(0.001, 1e4).unit("m").cueable();
    view.describe(table);
    table.add("separation", weights.separation, "Push from those within the spacing").range(0, 100).cueable();
    table.add("alignment", weights.alignment, "Pull toward their mean heading").range(0, 100).cueable();
    table.add("cohesion", weights.cohesion, "Pull toward their mean position").range(0, 100).cueable();
  }

  float sight() const override { return weights.sight(); }
  std::vector<float> zones() const override { return {weights.spacing, weights.range}; }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    HWY_DYNAMIC_DISPATCH(steer_boids)(weights, view.cosine(), flock, steering);
  }
};

}  // namespace

config::Kind<Behavior> boids_behavior() {
  return config::Kind<Behavior>::of<Boids>("boids", "Weighted separation, alignment and cohesion");
}

}  // namespace throng::sim
#endif
