#pragma once

#include <atomic>
#include <span>

#include "render/settings.h"

namespace throng::render {

// The glow of one panel. It is worked out on a coarse grid that is fixed in the projection's plane, from pixels
// that reach beyond the panel, so it runs on unbroken into the next screen.
class GlowGrid {
 public:
  // `radius` is in pixels, and `wanted` is where the glow will be read.
  GlowGrid(float radius, const Rect& wanted);

  // The pixels that it needs.
  Rect sources() const { return {cells_.origin * (1 << shift_), cells_.size * (1 << shift_)}; }
  // How far a pixel's light is felt.
  int reach() const { return (taps_ + 2) << shift_; }

  // From any thread, in any order: the sums are integers, so the result is the same.
  void add(const Rect& tile, std::span<const Vec4> colors);
  // Once, after all are added.
  void spread();
  Vec4 at(Int2 pixel) const;

 private:
  std::vector<Vec4> blurred(const std::vector<Vec4>& cells, float deviation) const;

  int shift_ = 1;
  // In cells.
  float radius_;
  int taps_;
  Rect cells_;
  std::vector<std::array<std::atomic<int64_t>, 4>> sums_;
  std::vector<Vec4> glow_;
};

}  // namespace throng::render
