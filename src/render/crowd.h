#pragma once

#include "render/cast.h"

namespace throng::render {

// The actors that carry their own probes.
struct Crowd {
  explicit Crowd(const Cast& cast);

  // Indices of actors, with neighbors in space close together.
  std::vector<uint32_t> members;
  // They are not members.
  std::vector<uint32_t> giants;
  // A member's usual length, rounded so that it holds still from frame to frame.
  float length = 0;
  // Holds the centers of all but far stragglers, who would otherwise coarsen every grid.
  Box core;

  // Sunlight that one member throws on another is counted as a glint: wholly at half of this, and from here not at all.
  float glint_reach() const { return 5.5F * length; }
};

// The least of `finest` times a power of the square root of two that is at least `needed`.
inline float coarsened(float finest, float needed) {
  return needed <= finest ? finest : finest * std::exp2(std::ceil(2 * std::log2(needed / finest)) / 2);
}

}  // namespace throng::render
