#pragma once

#include "sim/company.h"

namespace throng::sim {

// The glass, the surface and the solid props, as they are within one box of a tank.
class Confines {
 public:
  Confines(const Company& company, const Box& box) : water_(company.tank), pieces_(company.scenery.near(box)) {}

  // Its least gap to any of them, toward the hull. It is `enough` at the most.
  Gap clearance(const Hull& hull, float enough) const;
  // Whether a point is within a prop, or so near to one.
  bool crowds(Vec3 point, float margin, bool with_pasture = true) const;
  // How far a line runs, up to `reach`.
  float run(Vec3 origin, Vec3 direction, float reach) const;
  // The point beneath this one, unless something other than sand or the tank's floor is in the way.
  std::optional<Vec3> pasture_under(Vec3 point) const;

 private:
  Box water_;
  std::vector<const Scenery::Piece*> pieces_;
};

}  // namespace throng::sim
