#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/math.h"

namespace throng::shape {

using Triangle = std::array<uint32_t, 3>;

// The joints that carry a vertex. The weights sum to one.
struct Binding {
  std::array<uint32_t, 4> joints{};
  std::array<float, 4> weights{1, 0, 0, 0};
};

// A value within a triangle, from those at its corners. `corners` are the shares of the second and third.
template <typename T>
T interpolate(const std::vector<T>& values, const Triangle& triangle, Vec2 corners) {
  return values[triangle[0]] * (1 - corners.x - corners.y) + values[triangle[1]] * corners.x +
         values[triangle[2]] * corners.y;
}

// The part of a mesh that a pose changes.
struct Vertices {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
};

// Both sides of a triangle are drawn.
struct Mesh {
  Vertices rest;
  std::vector<Triangle> triangles;
  // Each is empty, or has one item a vertex.
  std::vector<Vec2> uvs;
  // Whether those are metres along the surface, and not places in a picture.
  bool uvs_in_metres = false;
  // Linear. They multiply the material's.
  std::vector<Vec3> colors;
  // To the spine, to the limbs, and to an imported model's own joints.
  std::vector<Binding> bindings;
  std::vector<Binding> limb_bindings;
  std::vector<Binding> rig_bindings;
  // Empty, or for each triangle which of its body's finishes it has.
  std::vector<uint16_t> finishes;

  Box bounds() const;
  // The triangle's normal, as long as its area.
  Vec3 area_normal(const Triangle& triangle) const;
  // For each triangle, its area and that of all before it.
  std::vector<double> running_areas() const;
  void smooth_normals() { rest.normals = normals_for(rest.positions); }
  std::vector<Vec3> normals_for(const std::vector<Vec3>& positions) const;
  // Joins the last `rows` x `columns` vertices into a sheet, or with `closed` into a tube.
  void stitch(int rows, int columns, bool closed);
};

}  // namespace throng::shape
