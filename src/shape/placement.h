#pragma once

#include <glm/gtc/quaternion.hpp>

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
  bool operator==(const Placement&) const = default;
};

inline Placement blend(const Placement& a, const Placement& b, float share) {
  const Quat nearer = glm::dot(a.rotation, b.rotation) < 0 ? -b.rotation : b.rotation;
  return {glm::mix(a.position, b.position, share), glm::normalize(a.rotation * (1 - share) + nearer * share),
          glm::mix(a.scale, b.scale, share)};
}

// Degrees of yaw about +Y, then pitch (nose up), then roll about the nose.
Quat rotation_from_angles(Vec3 yaw_pitch_roll);

}  // namespace throng::shape
