#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "base/math.h"

namespace throng::shape {

using Quat = glm::quat;

// Where a body stands: it is scaled, then turned, then moved.
struct Placement {
  Vec3 position{0};
  Quat rotation{1, 0, 0, 0};
  float scale = 1;

  Vec3 apply(Vec3 point) const { return position + rotation * (point * scale); }
  Placement apply(const Placement& inner) const {
    return {apply(inner.position), rotation * inner.rotation, scale * inner.scale};
  }
  Vec3 to_local(Vec3 point) const { return glm::conjugate(rotation) * (point - position) / scale; }
  bool operator==(const Placement&) const = default;
};

// Any stretch, turn and move.
struct Affine {
  Mat3 turn{1};
  Vec3 move{0};

  Vec3 apply(Vec3 point) const { return turn * point + move; }
  Affine apply(const Affine& inner) const { return {turn * inner.turn, apply(inner.move)}; }
  Affine inverse() const {
    const Mat3 back = glm::inverse(turn);
    return {back, back * -move};
  }
};

inline Placement blend(const Placement& a, const Placement& b, float share) {
  const Quat nearer = glm::dot(a.rotation, b.rotation) < 0 ? -b.rotation : b.rotation;
  return {glm::mix(a.position, b.position, share), glm::normalize(a.rotation * (1 - share) + nearer * share),
          glm::mix(a.scale, b.scale, share)};
}

// By an angle in radians.
Quat about(Vec3 axis, double angle);

// Degrees of yaw about +Y, then pitch (nose up), then roll about the nose.
Quat rotation_from_angles(Vec3 yaw_pitch_roll);

}  // namespace throng::shape
