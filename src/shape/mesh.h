#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/math.h"

namespace throng::shape {

using Triangle = std::array<uint32_t, 3>;

// The joints that carry a vertex. The weights sum to one.
struct Binding {
  std::array<uint16_t, 3> joints{};
  std::array<float, 3> weights{1, 0, 0};
};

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
  // Linear. They multiply the material's.
  std::vector<Vec3> colors;
  // To the spine, and to the limbs.
  std::vector<Binding> bindings;
  std::vector<Binding> limb_bindings;

  Box bounds() const;
  // The triangle's normal, as long as its area.
  Vec3 area_normal(const Triangle& triangle) const;
  void smooth_normals() { rest.normals = normals_for(rest.positions); }
  std::vector<Vec3> normals_for(const std::vector<Vec3>& positions) const;
  // Joins the last `rows` x `columns` vertices into a sheet, or with `closed` into a tube.
  void stitch(int rows, int columns, bool closed);
};

}  // namespace throng::shape
