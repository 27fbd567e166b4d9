#pragma once

#include <vector>

#include "base/math.h"

namespace throng::render {

// Values at every so many pixels, on a lattice that is fixed in the projection's plane. A pixel's cell serves even
// for an offset from its center that reaches a little outside it.
template <typename T>
struct PixelLattice {
  template <typename Make>
  PixelLattice(const Rect& area, int doublings, const Make& make) : shift(doublings), nodes{area.origin >> shift, {}} {
    nodes.size = ((area.end() - 1) >> shift) + 2 - nodes.origin;
    values.reserve(nodes.area());
    for (int y = nodes.origin.y; y < nodes.end().y; ++y)
      for (int x = nodes.origin.x; x < nodes.end().x; ++x) values.push_back(make(Int2(x, y) * (1 << shift)));
  }

  T at(Int2 pixel, Vec2 offset) const {
    const T* upper = &values[nodes.index(pixel >> shift)];
    const T* lower = upper + nodes.size.x;
    const Vec2 share = (Vec2(pixel & ((1 << shift) - 1)) + 0.5F + offset) / static_cast<float>(1 << shift);
    return glm::mix(glm::mix(upper[0], upper[1], share.x), glm::mix(lower[0], lower[1], share.x), share.y);
  }

  // The nodes are two to this power pixels apart.
  int shift;
  Rect nodes;
  std::vector<T> values;
};

}  // namespace throng::render
