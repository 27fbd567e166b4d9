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

// The same in space. With a period, it repeats after so many units along each axis.
inline float noise(Vec3 point, uint32_t seed, uint32_t period = 0) {
  const Int3 cell(floor_to_int(point.x), floor_to_int(point.y), floor_to_int(point.z));
  const Vec3 within = point - Vec3(cell);
  // A power of two, so this wraps negative cells too.
  const auto wrapped = [&](int index) { return static_cast<uint32_t>(index) & (period - 1); };
  float sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Int3 step(corner % 2, corner / 2 % 2, corner / 4);
    const uint32_t bits = scramble(wrapped(cell.x + step.x) * 0x8da6b343U + wrapped(cell.y + step.y) * 0xd8163841U +
                                   wrapped(cell.z + step.z) * 0xcb1ab31fU + scramble(seed));
    const Vec3 offset = within - Vec3(step);
    const Vec3 slope = Vec3(bits & 1023U, bits >> 10U & 1023U, bits >> 20U & 1023U) / 256.0F - 2.0F;
    const Vec3 near = 1.0F - glm::abs(offset);
    const Vec3 weights = near * near * (3.0F - 2.0F * near);
    sum += weights.x * weights.y * weights.z * glm::dot(slope, offset);
  }
  return sum;
}

}  // namespace throng
