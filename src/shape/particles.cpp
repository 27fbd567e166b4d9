#include "shape/particles.h"

#include "base/exact.h"

namespace throng::shape {
namespace {

// The rings are sines of the angle from +Z. The rim is wider at the top, where the bright surface shows in it.
Body bubble_of(const std::vector<float>& rings, int sides, float widening) {
  Body body;
  for (const float reach : rings) {
    for (int side = 0; side < sides; ++side) {
      const Vec2 around = exact::circle(2 * pi * static_cast<float>(side) / static_cast<float>(sides));
      const float sine = glm::mix(reach, 1.0F, -widening * std::max(0.0F, around.y));
      const Vec3 point(around * sine, std::sqrt(std::max(0.0F, 1 - sine * sine)));
      body.mesh.rest.positions.push_back(point * Vec3(1, 0.85F, 1));
      body.mesh.rest.normals.push_back(point);
    }
  }
  body.mesh.stitch(static_cast<int>(rings.size()), sides, true);
  return body;
}

}  // namespace

Body grain() {
  Body body;
  body.mesh.rest.positions = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
  body.mesh.triangles = {{0, 1, 2}, {2, 1, 3}, {3, 1, 5}, {5, 1, 0}, {2, 4, 0}, {3, 4, 2}, {5, 4, 3}, {0, 4, 5}};
  body.mesh.smooth_normals();
  return body;
}

Body bubble(bool clear) {
  // Past 0.75, air under water is a perfect mirror.
  return clear ? bubble_of({0.79F, 0.9F, 0.97F, 1.0F}, 14, 0.7F) : bubble_of({0.0F, 0.97F}, 8, 0);
}

Body near_bubble() {
  Body body = bubble_of({0.74F, 0.88F, 1.0F}, 20, 1.2F);
  for (const Vec3 normal : body.mesh.rest.normals)
    body.mesh.colors.emplace_back(0.35F + 0.65F * square(normal.y) * (normal.y > 0 ? 1 : 0.5F));
  return body;
}

}  // namespace throng::shape
