#pragma once

#include "shape/character/physique.h"
#include "shape/placement.h"

namespace throng::shape {

// Carries the points of a body that stands straight to where its lattice has gone, smoothly.
class Warp {
 public:
  // Depth as a share of width.
  static constexpr float depth = 0.8F;

  Warp(const Physique& physique, const Lattice& now);

  Vec3 operator()(Vec3 point) const;
  // For a rigid part that is fixed at a point.
  Placement at(Vec3 point) const;

 private:
  struct Row {
    // The spine's place, and the way to the right.
    Vec4 frame;
    // How far the skin has left that frame: on the left, and on the right.
    Vec4 dents;
    float half_width;
  };

  const Row& row(int index) const { return rows_[std::clamp<int>(index, 0, Lattice::rows - 1)]; }
  Vec4 frame(float height) const;

  std::array<Row, Lattice::rows> rows_{};
  float rows_per_metre_;
};

}  // namespace throng::shape
