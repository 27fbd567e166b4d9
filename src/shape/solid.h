#pragma once

#include <optional>

#include "shape/collider.h"
#include "shape/mesh.h"

namespace throng::shape {

// A mesh as the simulation knows it. Its answers have the same bits on every machine.
class Solid {
 public:
  explicit Solid(const Mesh& mesh);

  const Box& bounds() const { return nodes_[0].box; }
  // If its surface is within range. Only a closed mesh has an inside.
  std::optional<Collider::Nearest> nearest(Vec3 point, float range) const;
  // Where a line first meets it within reach, with the normal on the line's side.
  std::optional<Collider::Nearest> hit(Vec3 origin, Vec3 direction, float reach) const;

 private:
  struct Face {
    std::array<Vec3, 3> corners;
    Vec3 normal;
    uint32_t triangle;
  };
  // A leaf has `count` faces from `first`. A branch has none, and its children are the next node and `first`.
  struct Node {
    Box box;
    uint32_t first;
    uint32_t count;
  };

  void grow(size_t begin, size_t end);
  // Visits the faces of each leaf that is not further than the limit, the nearest first.
  template <typename Distance, typename Visit>
  void search(const float& limit, const Distance& distance_to, const Visit& visit) const;

  std::vector<Face> faces_;
  std::vector<Node> nodes_;
  // 1 if it is closed and wound outward, -1 if inward, and 0 if it is open.
  float winding_ = 0;
};

}  // namespace throng::shape
