#pragma once

#include <array>

#include "stage/environment.h"

namespace throng::stage {

// The long waves at one moment. They lift the surface and whatever floats on it, but only in the picture.
class Swell {
 public:
  Swell(const Water& water, double time);

  // The most that it is above or below the level.
  float reach() const { return reach_; }
  // The height above the level, and then the slopes along X and Z.
  Vec3 at(Vec2 point) const;

 private:
  static constexpr size_t count = 8;
  using Row = std::array<float, count>;

  // Crests in a metre along each axis.
  Row across_{};
  Row along_{};
  Row phases_{};
  Row heights_{};
  float reach_ = 0;
};

}  // namespace throng::stage
