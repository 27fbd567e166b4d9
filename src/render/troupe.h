#pragma once

#include "render/tracer.h"
#include "shape/placement.h"

namespace throng::render {

// Copies of bodies, each moving in its own way, that rays can be traced against. Sixteen rays that run side by side
// are culled as one beam, which a general tracer cannot do for moving copies.
class Troupe {
 public:
  struct Copy {
    // It must outlive the Troupe.
    const Tracer* mesh;
    shape::Placement open;
    shape::Placement close;
    // A Hit's `body`.
    uint32_t name;
    // Whether it is neither turned nor scaled, which the Troupe works out.
    bool upright = false;
  };

  // Nothing at all.
  Troupe() = default;
  Troupe(const Device& device, size_t count, const std::function<Copy(size_t)>& copy_of);

  bool empty() const { return copies_.empty(); }
  const Tree& tree() const { return tree_; }
  // In the order of the leaves. Each one's two rotations have like signs.
  const std::vector<Copy>& copies() const { return copies_; }

  // In wide/lone.cpp.
  Hit nearest(const Ray& ray) const;
  bool blocked(const Ray& ray) const;

 private:
  Tree tree_;
  std::vector<Copy> copies_;
};

}  // namespace throng::render
