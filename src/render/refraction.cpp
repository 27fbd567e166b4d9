#include "render/refraction.h"

namespace throng::render {
namespace {

// The axis of the side that a point is nearest to, signed outward.
Vec3 side_at(const Box& box, Vec3 point) {
  const Vec3 offset = point - box.center();
  const int axis = largest_axis(glm::abs(offset) - 0.5F * box.size());
  return Mat3(1)[axis] * std::copysign(1.0F, offset[axis]);
}

}  // namespace

Vec3 apparent(const Box& water, Vec3 eye, Vec3 point) {
  if (water.contains(eye) || !water.contains(point)) return point;
  const Vec3 outward = side_at(water, eye + (point - eye) * water.span(eye, inverse_of(point - eye)).x);
  const float deep = 0.5F * glm::dot(water.size(), glm::abs(outward)) - glm::dot(point - water.center(), outward);
  // It seems nearer to the side, by the ratio of the tangents of the ray's two angles. A few rounds settle that.
  Vec3 seems = point;
  for (int round = 0; round < 4; ++round) {
    const float cosine = std::abs(glm::dot(normalize_or(seems - eye, outward), outward));
    seems = point + outward * (deep * (1 - cosine / std::sqrt(square(refractive_index) - 1 + square(cosine))));
  }
  return seems;
}

Vec3 along_sight(const Box& water, const Ray& sight, float distance) {
  const Vec2 span = water.span(sight.origin, inverse_of(sight.direction));
  if (span.x < 0 || span.x >= std::min(span.y, distance)) return sight.at(distance);
  const Vec3 entry = sight.at(span.x);
  return entry + glm::refract(sight.direction, side_at(water, entry), 1 / refractive_index) * (distance - span.x);
}

}  // namespace throng::render
