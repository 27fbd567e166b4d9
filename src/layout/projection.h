#pragma once

#include <optional>

#include "base/math.h"

namespace throng::layout {

// Pixels and the venue are in doubles, so that screens which share a plane give the same rays to the last bit of a
// float.
using Pixel = glm::dvec2;
using Point = glm::dvec3;

// In the layout's axes, from its eye: +X is right, +Y up and -Z ahead.
struct Sight {
  Point origin{0};
  // Of any length.
  Point direction;
};

// A pair of pure functions over an endless plane of pixels, with y down. A screen is a window on that plane,
// so the pixels round a screen exist too.
class Projection {
 public:
  virtual ~Projection() = default;
  virtual Sight sight(Pixel pixel) const = 0;
  // Where a point is seen, if anywhere.
  virtual std::optional<Pixel> locate(Point point) const = 0;
};

}  // namespace throng::layout
