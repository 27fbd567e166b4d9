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
  Vec3 at(Vec2 point) const {
    Vec3 sum(0);
#pragma GCC unroll 8
    for (size_t wave = 0; wave < count; ++wave) {
      const float turns = across_[wave] * point.x + along_[wave] * point.y + phases_[wave];
      const float slope = 2 * pi * heights_[wave] * sine(turns + 0.25F);
      sum += Vec3(heights_[wave] * sine(turns), slope * across_[wave], slope * along_[wave]);
    }
    return sum;
  }

 private:
  static constexpr size_t count = 8;
  using Row = std::array<float, count>;

  // Of a whole turn, to a part in a thousand.
  static float sine(float turns) {
    const float x = 2 * fraction(turns + 0.5F) - 1;
    const float rough = 4 * x * (1 - std::abs(x));
    return rough * (0.775F + 0.225F * std::abs(rough));
  }

  // Crests in a metre along each axis.
  Row across_{};
  Row along_{};
  Row phases_{};
  Row heights_{};
  float reach_ = 0;
};

}  // namespace throng::stage
