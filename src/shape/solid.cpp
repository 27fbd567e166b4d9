#include "shape/solid.h"

#include <span>

namespace throng::shape {
namespace {

// Whether a point of a triangle's plane lies on the outer side of one of its edges.
bool beyond(const std::array<Vec3, 3>& corners, Vec3 normal, size_t edge, Vec3 point, float slack = 0) {
  const Vec3 along = corners[(edge + 1) % 3] - corners[edge];
  return glm::dot(glm::cross(along, point - corners[edge]), normal) < -slack * length_squared(along);
}

Vec3 nearest_on_triangle(const std::array<Vec3, 3>& corners, Vec3 normal, Vec3 point) {
  const Vec3 below = point - normal * glm::dot(point - corners[0], normal);
  Vec3 best = below;
  float least = infinity;
  for (size_t edge = 0; edge < 3; ++edge) {
    if (!beyond(corners, normal, edge, below)) continue;
    const Vec3 on_edge = nearest_on_segment(corners[edge], corners[(edge + 1) % 3], point);
    if (length_squared(on_edge - point) >= least) continue;
    least = length_squared(on_edge - point);
    best = on_edge;
  }
  return best;
}

}  // namespace

Solid::Solid(const Mesh& mesh) {
  glm::dvec3 sum(0);
  double area = 0;
  double volume = 0;
  const Vec3 center = mesh.bounds().center();
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 normal = mesh.area_normal(triangle);
    if (length_squared(normal) < 1e-36F) continue;
    const std::vector<Vec3>& at = mesh.rest.positions;
    faces_.push_back({{at[triangle[0]], at[triangle[1]], at[triangle[2]]},
                      glm::normalize(normal),
                      static_cast<uint32_t>(&triangle - mesh.triangles.data())});
    sum += normal;
    area += glm::length(normal);
    volume += glm::dot(at[triangle[0]] - center, normal) / 3;
  }
  // A closed surface faces every way equally, and holds something.
  if (glm::length(sum) < 1e-3 * area && std::abs(volume) > 1e-5 * area * std::sqrt(area))
    winding_ = volume > 0 ? 1 : -1;
  grow(0, faces_.size());
}

void Solid::grow(size_t begin, size_t end) {
  constexpr size_t leaf_size = 4;
  const size_t own = nodes_.size();
  nodes_.push_back({{}, static_cast<uint32_t>(begin), static_cast<uint32_t>(end - begin)});
  const std::span faces = std::span(faces_).subspan(begin, end - begin);
  const auto middle = [](const Face& face) { return face.corners[0] + face.corners[1] + face.corners[2]; };
  Box middles;
  for (const Face& face : faces) {
    middles.grow(middle(face));
    for (const Vec3 corner : face.corners) nodes_[own].box.grow(corner);
  }
  if (faces.size() <= leaf_size) return;
  const int axis = largest_axis(middles.size());
  const auto low = [&, cut = middles.center()[axis]](const Face& face) { return middle(face)[axis] < cut; };
  const auto lows = static_cast<size_t>(std::ranges::stable_partition(faces, low).begin() - faces.begin());
  // No branch is so lopsided that the tree grows deep.
  const size_t least = faces.size() / 8 + 1;
  const size_t cut = begin + std::clamp(lows, least, faces.size() - least);
  grow(begin, cut);
  nodes_[own].first = static_cast<uint32_t>(nodes_.size());
  nodes_[own].count = 0;
  grow(cut, end);
}

template <typename Distance, typename Visit>
void Solid::search(const float& limit, const Distance& distance_to, const Visit& visit) const {
  struct Waiting {
    uint32_t node;
    float distance;
  };
  if (faces_.empty()) return;
  std::array<Waiting, 192> stack;
  size_t waiting = 0;
  stack[waiting++] = {0, distance_to(nodes_[0].box)};
  while (waiting > 0) {
    const Waiting next = stack[--waiting];
    if (next.distance > limit) continue;
    const Node& node = nodes_[next.node];
    for (uint32_t face = node.first; face < node.first + node.count; ++face) visit(faces_[face]);
    if (node.count > 0) continue;
    const Waiting one{next.node + 1, distance_to(nodes_[next.node + 1].box)};
    const Waiting other{node.first, distance_to(nodes_[node.first].box)};
    stack[waiting++] = one.distance < other.distance ? other : one;
    stack[waiting++] = one.distance < other.distance ? one : other;
  }
}

std::optional<Collider::Nearest> Solid::nearest(Vec3 point, float range) const {
  // Where faces meet, all are as near. The one that faces the point most squarely knows which side it is on.
  constexpr float tie = 1.0002F;
  float limit = std::min(square(range), 1e30F);
  float least = infinity;
  float height = 0;
  Vec3 away(0);
  Vec3 normal(0);
  uint32_t triangle = 0;
  search(
      limit, [&](const Box& box) { return length_squared(box.clamped(point) - point); },
      [&](const Face& face) {
        const float above = glm::dot(point - face.corners[0], face.normal);
        if (square(above) > limit) return;
        const Vec3 offset = point - nearest_on_triangle(face.corners, face.normal, point);
        const float squared = length_squared(offset);
        if (squared > limit || (squared * tie >= least && std::abs(above) <= std::abs(height))) return;
        least = std::min(least, squared);
        limit = least * tie;
        height = above;
        away = offset;
        normal = face.normal;
        triangle = face.triangle;
      });
  if (least == infinity) return std::nullopt;
  const float side = height * winding_ < 0 ? -1 : 1;
  return Collider::Nearest{side * std::sqrt(least),
                           least > 1e-14F ? glm::normalize(away) * side : normal * (winding_ < 0 ? -1.0F : 1.0F),
                           triangle};
}

std::optional<Collider::Nearest> Solid::hit(Vec3 origin, Vec3 direction, float reach) const {
  const Vec3 inverse = inverse_of(direction);
  float limit = std::min(reach, 1e30F);
  std::optional<Collider::Nearest> found;
  search(
      limit,
      [&](const Box& box) {
        const Vec2 span = box.grown(1e-6F * largest(box.size())).span(origin, inverse);
        if (span.x <= span.y && span.y >= 0) return span.x;
        return infinity;
      },
      [&](const Face& face) {
        const float facing = glm::dot(direction, face.normal);
        const float distance = glm::dot(face.corners[0] - origin, face.normal) / facing;
        if (!(distance >= 0 && distance <= limit)) return;
        // With a little slack, so that no line slips between two faces.
        for (size_t edge = 0; edge < 3; ++edge)
          if (beyond(face.corners, face.normal, edge, origin + direction * distance, 1e-4F)) return;
        limit = distance;
        found = {distance, facing < 0 ? face.normal : -face.normal};
      });
  return found;
}

}  // namespace throng::shape
