#pragma once

#include "base/exact.h"
#include "shape/mesh.h"

namespace throng::shape {

// Adds a tube of so many rings and sides. `vertex` takes the share along it, from 0 to 1, and the radians round it, and
// gives a position and a color. Rings that advance along +Z, each counterclockwise about that, are wound outward.
template <typename Vertex>
void add_tube(Mesh& mesh, int rings, int sides, const Vertex& vertex) {
  for (int ring = 0; ring <= rings; ++ring) {
    for (int side = 0; side < sides; ++side) {
      const std::pair<Vec3, Vec3> made =
          vertex(static_cast<float>(ring) / static_cast<float>(rings), 2 * std::numbers::pi * side / sides);
      mesh.rest.positions.push_back(made.first);
      mesh.colors.push_back(made.second);
    }
  }
  mesh.stitch(rings + 1, sides, true);
}

// An ellipsoid with its poles along Z.
inline void add_egg(Mesh& mesh, Int2 cuts, Vec3 center, Vec3 radii, Vec3 color) {
  add_tube(mesh, cuts.x, cuts.y, [&](float along, double around) {
    const Vec2 down = exact::circle(std::numbers::pi * along);
    return std::pair(center + radii * Vec3(exact::circle(around) * down.y, -down.x), color);
  });
}

// A thin, three-sided limb through three points.
inline void add_whisker(Mesh& mesh, const std::array<Vec3, 3>& points, float radius, Vec3 color) {
  const Mat3 axes = basis_along(glm::normalize(points[2] - points[0]));
  add_tube(mesh, 2, 3, [&](float along, double around) {
    return std::pair(points.at(static_cast<size_t>(2 * along)) + axes * Vec3(exact::circle(around) * radius, 0), color);
  });
}

}  // namespace throng::shape
