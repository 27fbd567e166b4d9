#pragma once

#include "render/light.h"

namespace throng::render {

// How much sun reaches the water along a line of sight: the waves' shafts, cut by the bodies' shadows.
// The shadows come from a grid that is fixed in the scene and lined up with the sun.
class Shafts {
 public:
  static constexpr size_t steps = 96;
  // For a ray that ends after each step, the `sunlit` of Water::veil.
  using Profile = std::array<float, steps>;

  Shafts(const Water& water, const Troupe& bodies, Vec3 eye, bool hasty);

  Profile profile(const Ray& ray) const;
  // Roughly, the share of the sun that gets past other bodies to a point on one.
  float sunlit(Vec3 point) const { return unshadowed(point * basis_ / cell_size_ - origin_ + Vec3(0, 0, 1)); }
  // The place of a distance in a Profile, short of its last entry.
  float place(float distance) const { return std::min(std::max(distance * per_step_ - 1, 0.0F), steps - 1.001F); }

 private:
  static constexpr int side = 64;

  // With one packet, which they share.
  void trace_columns(const Troupe& bodies, Int2 first, int across);
  float unshadowed(Vec3 cell) const;

  const Water& water_;
  float per_step_;
  Mat3 basis_;
  Vec3 cell_size_;
  // The grid's corner, in cells along the basis.
  Vec3 origin_;
  // Of a cell's sixteen sun rays, how many get as far as it.
  std::vector<uint8_t> lit_;
};

}  // namespace throng::render
