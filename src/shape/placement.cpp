#include "shape/placement.h"

#include "base/exact.h"

namespace throng::shape {

Quat rotation_from_angles(Vec3 yaw_pitch_roll) {
  const auto about = [](Vec3 axis, float degrees) {
    const Vec2 half = exact::circle(degrees * std::numbers::pi / 360);
    return Quat(half.x, axis * half.y);
  };
  return about({0, 1, 0}, yaw_pitch_roll.x) * about({-1, 0, 0}, yaw_pitch_roll.y) * about({0, 0, 1}, yaw_pitch_roll.z);
}

}  // namespace throng::shape
