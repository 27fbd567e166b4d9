#pragma once

#include "render/crowd.h"

namespace throng::render {

// Some of a crowd, taken as a fog that is as thick in each direction as their outlines make it. Its cost hardly grows
// with their number, but it knows nothing of one body's own neighbors.
class Thicket {
 public:
  Thicket(const Cast& cast, const Crowd& crowd, std::span<const uint32_t> actors);

  // Takes away what it hides from a point.
  void hide(Vec3 point, Outlook& outlook) const;

 private:
  CrowdLattice lattice_;
  // By node.
  std::vector<Outlook> outlooks_;
};

}  // namespace throng::render
