#pragma once

#include "config/table.h"

namespace throng::sim {

// A flat belt round a point.
struct Annulus {
  Vec3 center{0};
  Vec3 axis = world_up;
  Vec2 radii{4, 6};
  float thickness = 0.5F;

  void describe(config::Table& table) {
    table.position("center", center, "What they go round").cueable();
    table.add("axis", axis, "They go counterclockwise about this").range(-1e6, 1e6).cueable();
    table.add("radii", radii, "Of the belt's inner and outer edges").range(0.001, 1e5).unit("m").cueable();
    table.add("thickness", thickness, "Of the belt, which is densest in its plane").range(0, 1e5).unit("m").cueable();
    table.check("axis", [this] { return length_squared(axis) < 1e-12F ? "must not be all zeros" : ""; });
  }

  // From the center, by unit vectors outward and along the axis, and a point of the unit cube.
  Vec3 lane(Vec3 out, Vec3 up, Vec3 even) const {
    return out * glm::mix(radii.x, radii.y, even.x) + up * (0.5F * thickness * (even.y - even.z));
  }
};

}  // namespace throng::sim
