#pragma once

#include <optional>

#include "base/math.h"

namespace throng::layout {

// Pixels and the venue are in doubles, so that screens which share a plane give the same rays to a float's last bit.
using Pixel = glm::dvec2;
using Point = glm::dvec3;
using Turn = glm::dmat3;

constexpr double degree = std::numbers::pi / 180;

// Degrees of yaw (to the left), then pitch (up), then roll, of someone who starts by facing -Z.
Turn turn_of(Point yaw_pitch_roll);

// From the layout's eye, in the layout's axes (+X right, +Y up, -Z ahead) and the scene's metres.
struct Sight {
  Point origin{0};
  // Of any length.
  Point direction;
};

// The size of a pixel where it looks largest: at a distance d it is width + angle * d metres across.
struct Grain {
  double angle = 0;
  double width = 0;
};

// A pair of pure functions over an endless plane of pixels, with y down. A screen is a window on that plane,
// so the pixels round a screen exist too.
class Projection {
 public:
  virtual ~Projection() = default;
  virtual Sight sight(Pixel pixel) const = 0;
  // Where a point is seen, if anywhere.
  virtual std::optional<Pixel> locate(Point point) const = 0;
  virtual Grain grain() const = 0;
  // The pixels across after which it comes full circle, or 0 if it never does.
  virtual double period() const { return 0; }
};

}  // namespace throng::layout
