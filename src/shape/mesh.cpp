#include "shape/mesh.h"

namespace throng::shape {

Box Mesh::bounds() const {
  Box box;
  for (const Vec3 position : rest.positions) box.grow(position);
  return box;
}

Vec3 Mesh::area_normal(const Triangle& triangle) const {
  const Vec3 corner = rest.positions[triangle[0]];
  return 0.5F * glm::cross(rest.positions[triangle[1]] - corner, rest.positions[triangle[2]] - corner);
}

void Mesh::smooth_normals() {
  rest.normals.assign(rest.positions.size(), Vec3(0));
  for (const Triangle& triangle : triangles)
    for (const uint32_t vertex : triangle) rest.normals[vertex] += area_normal(triangle);
  for (Vec3& normal : rest.normals) normal = normalize_or(normal, world_up);
}

void Mesh::stitch(int rows, int columns, bool closed) {
  const auto first = static_cast<uint32_t>(rest.positions.size()) - static_cast<uint32_t>(rows * columns);
  const auto at = [&](int row, int column) { return first + static_cast<uint32_t>(row * columns + column % columns); };
  for (int row = 0; row + 1 < rows; ++row) {
    for (int column = 0; column < (closed ? columns : columns - 1); ++column) {
      triangles.push_back({at(row, column), at(row, column + 1), at(row + 1, column)});
      triangles.push_back({at(row, column + 1), at(row + 1, column + 1), at(row + 1, column)});
    }
  }
}

}  // namespace throng::shape
