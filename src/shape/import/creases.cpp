#include "shape/import/creases.h"

#include <span>
#include <tuple>

namespace throng::shape {
namespace {

// The cosine of 70 degrees.
constexpr float crease = 0.342F;

uint32_t add_copy(Mesh& mesh, uint32_t vertex) {
  const auto copy = [&](auto& values) {
    if (!values.empty()) values.push_back(values[vertex]);
  };
  copy(mesh.rest.positions);
  copy(mesh.rest.normals);
  copy(mesh.uvs);
  copy(mesh.colors);
  copy(mesh.rig_bindings);
  return static_cast<uint32_t>(mesh.rest.positions.size() - 1);
}

// A corner is three times its triangle, plus its place in that. These are all at one point.
void smooth_point(Mesh& mesh, const std::vector<Vec3>& facets, std::span<const size_t> corners) {
  struct Made {
    uint32_t from;
    uint32_t vertex;
  };
  std::vector<Made> made;
  for (const size_t corner : corners) {
    uint32_t& vertex = mesh.triangles[corner / 3][corner % 3];
    Vec3 sum(0);
    for (const size_t other : corners)
      if (glm::dot(facets[other / 3], facets[corner / 3]) > crease) sum += facets[other / 3];
    const Vec3 normal = normalize_or(sum, world_up);
    auto same = std::ranges::find_if(
        made, [&](const Made& each) { return each.from == vertex && mesh.rest.normals[each.vertex] == normal; });
    if (same == made.end()) {
      same = made.insert(same, {vertex, mesh.rest.normals[vertex] == Vec3(0) ? vertex : add_copy(mesh, vertex)});
      mesh.rest.normals[same->vertex] = normal;
    }
    vertex = same->vertex;
  }
}

}  // namespace

void add_missing_normals(Mesh& mesh) {
  std::vector<Vec3> facets;
  std::vector<size_t> corners;
  for (const Triangle& triangle : mesh.triangles) {
    for (size_t place = 0; place < 3; ++place)
      if (mesh.rest.normals[triangle[place]] == Vec3(0)) corners.push_back(3 * facets.size() + place);
    facets.push_back(normalize_or(mesh.area_normal(triangle), world_up));
  }
  const auto point_of = [&](size_t corner) {
    const Vec3 point = mesh.rest.positions[mesh.triangles[corner / 3][corner % 3]];
    return std::tuple(point.x, point.y, point.z);
  };
  std::ranges::stable_sort(corners, [&](size_t a, size_t b) { return point_of(a) < point_of(b); });
  for (size_t first = 0, end = 0; first < corners.size(); first = end) {
    while (end < corners.size() && point_of(corners[end]) == point_of(corners[first])) ++end;
    smooth_point(mesh, facets, std::span(corners).subspan(first, end - first));
  }
}

}  // namespace throng::shape
