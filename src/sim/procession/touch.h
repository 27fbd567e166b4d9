#pragma once

#include "sim/procession/walker.h"

namespace throng::sim {

// A spring from a point of one outline to the nearest point of another's. It only pushes, and lasts while they are
// within its length.
struct Tie {
  static constexpr float length = 0.045F;

  // The other end, from the walker's origin; the way that it pushes; and how fast that end is coming on.
  Vec2 anchor{0};
  Vec2 outward{0};
  float advance = 0;
  // Between the two points; negative if they overlap.
  float gap = infinity;
  // The share of its push that this walker heeds.
  float give = 0;

  bool holds() const { return gap < length; }
};

// By place on the outline.
using Ties = std::array<Tie, Lattice::outline_size>;

// 1 against an equal or a better, and 0 against one of much lower attitude.
inline float give_of(const Walker& own, const Walker& other) {
  return smoothstep(0.45F, 0.15F, own.attitude - other.attitude);
}

struct Touch {
  Ties ties;
  // To the nearest that are not leaving: behind, and ahead.
  std::array<float, 2> gaps{infinity, infinity};
  // Acceleration along the belt, from those that it is pressed right against.
  float shove = 0;
};

Touch feel(const Walkers& walkers, size_t index);

// The nearest behind (side 0) or ahead that is not leaving, or null.
const Walker* neighbor(const Walkers& walkers, size_t index, size_t side);

}  // namespace throng::sim
