#pragma once

#include <span>

#include "render/ray.h"
#include "render/tree.h"
#include "shape/body.h"

struct RTCSceneTy;

namespace throng::render {

// A mesh as a beam of rays walks it.
struct Facets {
  // A triangle, and the next one too if they are joined.
  struct Pair {
    std::array<shape::Triangle, 2> triangles;
    // The first one's place in the mesh.
    uint32_t index;
    uint32_t count;
  };

  Tree tree;
  // In the tree's order.
  std::shared_ptr<const std::vector<Pair>> pairs;
  std::vector<Vec3> open;
  // Empty if it is still.
  std::vector<Vec3> close;
  // Null if it is all solid.
  const shape::Sieve* sieve = nullptr;
};

// Whether a ray goes on through a surface that is so clear.
inline bool passes(float clear, bool sees) { return clear > (sees ? 0.995F : 0.5F); }

// One body's geometry, in its own axes, that rays can be traced against. Their directions may have any length.
class Tracer {
 public:
  struct Capsule {
    Vec3 from;
    Vec3 to;
    float radius;
  };

  // Nothing at all.
  Tracer() = default;
  // A mesh that deforms from `open` to `close`, or is still if `close` is empty. The sieve must outlive it. It is
  // quicker to make from a `like`: the same mesh in another pose.
  Tracer(const Device& device, std::span<const shape::Triangle> triangles, std::span<const Vec3> open,
         std::span<const Vec3> close = {}, const shape::Sieve* sieve = nullptr, const Tracer* like = nullptr);
  Tracer(const Device& device, std::span<const Capsule> capsules);
  // Round tubes. A link runs from its node to the next, and is a Hit's `triangle`; `corners.x` is the way along it.
  Tracer(const Device& device, std::span<const uint32_t> links, std::span<const Vec4> open,
         std::span<const Vec4> close);

  bool empty() const { return bounds().empty(); }
  // Through all of the shutter.
  const Box& bounds() const { return facets_.tree.bounds; }
  // The ellipsoid that fits its bounds holds it all when it is so many times larger.
  float boxiness() const { return boxiness_; }
  // Tubes have none.
  const Facets* facets() const { return facets_.pairs ? &facets_ : nullptr; }

  Hit nearest(const Ray& ray) const;
  bool blocked(const Ray& ray) const;
  // For rays that run side by side. Only the chosen lanes are read and written.
  void nearest(const Packet<Ray>& rays, Lanes lanes, Packet<Hit>& hits) const;
  Lanes blocked(const Packet<Ray>& rays, Lanes lanes) const;

 private:
  struct Scene;

  RTCSceneTy* scene_at(float time) const;

  Facets facets_;
  float boxiness_ = 1.74F;
  // For any moment; and if it deforms, for the middle one, which all probes look at and is quicker to trace.
  std::shared_ptr<Scene> scene_;
  std::shared_ptr<Scene> midway_;
};

}  // namespace throng::render
