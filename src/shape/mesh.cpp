#include "shape/mesh.h"

namespace throng::shape {
namespace {

Vec3 area_normal_of(const std::vector<Vec3>& positions, const Triangle& triangle) {
  const Vec3 corner = positions[triangle[0]];
  return 0.5F * glm::cross(positions[triangle[1]] - corner, positions[triangle[2]] - corner);
}

}  // namespace

Box Mesh::bounds() const {
  Box box;
  for (const Vec3 position : rest.positions) box.grow(position);
  return box;
}

Vec3 Mesh::area_normal(const Triangle& triangle) const { return area_normal_of(rest.positions, triangle); }

std::vector<Vec3> Mesh::normals_for(const std::vector<Vec3>& positions) const {
  std::vector<Vec3> normals(positions.size(), Vec3(0));
  for (const Triangle& triangle : triangles)
    for (const uint32_t vertex : triangle) normals[vertex] += area_normal_of(positions, triangle);
  for (Vec3& normal : normals) normal = normalize_or(normal, world_up);
  return normals;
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

std::vector<double> Mesh::running_areas() const {
  std::vector<double> areas;
  areas.reserve(triangles.size());
  double total = 0;
  for (const Triangle& triangle : triangles) areas.push_back(total += glm::length(area_normal(triangle)));
  return areas;
}

}  // namespace throng::shape
