#pragma once

#include "render/cast.h"
#include "render/sphere_grid.h"

namespace throng::render {

// Small actors that carry probes.
struct Crowd {
  Crowd(const Cast& cast, std::vector<uint32_t> actors);

  // Indices of actors, with neighbors in space close together.
  std::vector<uint32_t> members;
  // A member's usual length, rounded so that it holds still from frame to frame.
  float length = 0;
  // Holds the centers of all but far stragglers, who would otherwise coarsen every grid.
  Box core;

  // Sunlight that one member throws on another is counted as a glint: wholly at half of this, and from here not at all.
  float glint_reach() const { return 5.5F * length; }
};

// How far each member has probes of its own, from 0 to 1. About `most` of the largest in the picture do; the light on
// the rest comes from the Thicket.
std::vector<float> details_of(const Cast& cast, const Crowd& crowd, const Acuity& acuity, size_t most);

// The directions that a crowd's probes tell apart.
using Bins = SphereGrid<8, 4>;
// For one body, by bin: the share that is open, from 0 to 255.
using Outlook = std::array<uint8_t, Bins::cells>;

inline uint8_t dimmed(uint8_t open, float share) {
  return static_cast<uint8_t>(floor_to_int(static_cast<float>(open) * share + 0.5F));
}

// The least of `finest` times a power of the square root of two that is at least `needed`.
inline float coarsened(float finest, float needed) {
  return needed <= finest ? finest : finest * std::exp2(std::ceil(2 * std::log2(needed / finest)) / 2);
}

// A lattice, fixed in the scene, over a crowd's core.
struct CrowdLattice {
  // Its nodes are at least so many of the crowd's lengths apart.
  CrowdLattice(const Crowd& crowd, float lengths)
      : spacing(coarsened(lengths * crowd.length, largest(crowd.core.size()) / 64)),
        origin(glm::floor(crowd.core.low / spacing)),
        size(Int3(crowd.core.high / spacing - origin) + 2) {}

  size_t nodes() const { return static_cast<size_t>(size.x) * size.y * size.z; }
  size_t index(Int3 node) const { return (static_cast<size_t>(node.z) * size.y + node.y) * size.x + node.x; }
  Vec3 place(Vec3 point) const { return glm::clamp(point / spacing - origin, Vec3(0), Vec3(size) - 1.001F); }

  // Calls visit(node, weight) for the eight nodes round a point.
  template <typename Visit>
  void around(Vec3 point, const Visit& visit) const {
    const Vec3 at = place(point);
    const Int3 first(at);
    for (int corner = 0; corner < 8; ++corner) {
      const Int3 node = first + Int3(corner % 2, corner / 2 % 2, corner / 4);
      const Vec3 weights = 1.0F - glm::abs(at - Vec3(node));
      visit(index(node), weights.x * weights.y * weights.z);
    }
  }

  float spacing;
  Vec3 origin;
  Int3 size;
};

// Calls add(item, its point) for each, on all threads, such that no two that share a node are ever in hand together
// and each node meets its own in an order that is always the same.
void pool_at_nodes(const CrowdLattice& lattice, size_t items, const std::function<Vec3(size_t)>& point_of,
                   const std::function<void(size_t, Vec3)>& add);

}  // namespace throng::render
