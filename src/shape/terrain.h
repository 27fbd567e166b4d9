#pragma once

#include "shape/solid.h"

namespace throng::shape {

// A mesh to stand and walk on. It may be in any pose; a place on it is a triangle and a point of that.
class Terrain {
 public:
  struct Spot {
    uint32_t triangle = 0;
    // The shares of its second and third corners.
    Vec2 corners{0};
  };

  explicit Terrain(Mesh mesh);

  const Mesh& mesh() const { return mesh_; }
  const Solid& solid() const { return solid_; }
  // The spot of a triangle that is nearest to a point, at rest.
  Spot spot_on(uint32_t triangle, Vec3 point) const;
  // One that is even over its area, for a point that is even over the unit cube.
  Spot anywhere(Vec3 even) const;
  // Goes straight over the surface, and turns back at its rim. `way` is left as the way that it then goes.
  Spot walk(const std::vector<Vec3>& positions, Spot from, Vec3& way, float distance) const;

 private:
  static constexpr uint32_t rim = ~0U;

  Mesh mesh_;
  Solid solid_;
  // By triangle: the one across the edge that faces each corner, and the area up to its end.
  std::vector<Triangle> neighbors_;
  std::vector<double> areas_;
};

}  // namespace throng::shape
