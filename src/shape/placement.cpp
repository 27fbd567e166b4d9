#include "shape/placement.h"

#include "base/exact.h"

namespace throng::shape {

Quat about(Vec3 axis, double angle) {
  const Vec2 half = exact::circle(angle / 2);
  return {half.x, axis * half.y};
}

Quat rotation_from_angles(Vec3 yaw_pitch_roll) {
  const glm::dvec3 angles = glm::dvec3(yaw_pitch_roll) * std::numbers::pi / 180.0;
  return about({0, 1, 0}, angles.x) * about({-1, 0, 0}, angles.y) * about({0, 0, 1}, angles.z);
}

}  // namespace throng::shape
