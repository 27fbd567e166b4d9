#pragma once

#include "render/crowd.h"
#include "render/light.h"
#include "render/sphere_grid.h"

namespace throng::render {

// The sunlight that a crowd's members throw on their near neighbors. It differs too much from one body to the next to
// be pooled, and rays would find it only by chance. So each sunlit body is taken as a few small lamps, whose light is
// summed at three places along each neighbor.
class Glints {
 public:
  // The share of a neighbor's light that is counted here, and so must be left out elsewhere.
  static float share(const Crowd& crowd, float distance) {
    return smoothstep(reach(crowd), 0.5F * reach(crowd), distance);
  }
  static float reach(const Crowd& crowd) { return 5.5F * crowd.length; }

  Glints(const Cast& cast, const Light& light, const Crowd& crowd, int lamps);

  // The radiance of a white surface. `along` runs from -1 at the body's tail to 1 at its nose.
  Rgb for_matte(size_t member, float along, Vec3 normal) const;
  Rgb for_mirror(size_t member, float along, Vec3 normal, Vec2 chart) const;

  using Grid = SphereGrid<12, 6>;
  // The luminance of the irradiance at one place.
  struct Station {
    std::array<float, Grid::cells> by_direction{};
    // Weighted by its direction, and then in all.
    Vec4 sum{0};
  };
  struct Received {
    std::array<Station, 3> stations;
    // With a luminance of one.
    Rgb color{1};
  };

 private:
  template <typename Read>
  Rgb between_stations(size_t member, float along, const Read& read) const;

  std::vector<Received> received_;
};

}  // namespace throng::render
