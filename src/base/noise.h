#pragma once

#include "base/random.h"

namespace throng {

// Smooth, from -1 to 1, with about one bump in a unit.
inline float noise(Vec2 point) {
  const Int2 cell(floor_to_int(point.x), floor_to_int(point.y));
  const Vec2 share(smoothstep(0, 1, fraction(point.x)), smoothstep(0, 1, fraction(point.y)));
  const auto corner = [&](int x, int y) {
    return 2 * unit_float(scramble(scramble(static_cast<uint32_t>(cell.x + x)) + static_cast<uint32_t>(cell.y + y))) -
           1;
  };
  return glm::mix(glm::mix(corner(0, 0), corner(1, 0), share.x), glm::mix(corner(0, 1), corner(1, 1), share.x),
                  share.y);
}

}  // namespace throng
