#pragma once

#include "sim/procession/plan.h"

namespace throng::sim {

// How a character's DNA differs from that of the pinned one it descends from, if any. The state holds this and not
// the DNA itself, so a note on a pin's color or hair leaves the hash alone.
struct Heritage {
  static constexpr int32_t unpinned = -1;

  int32_t pin = unpinned;
  // By gene, in drawn ranges.
  std::array<float, shape::gene_count> drift{};
  uint32_t hair_shift = 0;
  // Less than one for a child.
  float growth = 1;

  shape::Dna express(const Pins& pins) const;

  // To a share of the way round the color wheel from its pin's.
  void turn_hue(float share);

  // Both keep to the body-mass limit. A mutation of 1 leaves no likeness.
  Heritage relative(const Pins& pins, Key key, float mutation, float new_growth) const;
  static Heritage stranger(Key key, float growth = 1) { return Heritage().relative({}, key, 1, growth); }
};

// The same DNA in another's colors.
shape::Dna in_colors_of(shape::Dna dna, const shape::Dna& other);

}  // namespace throng::sim
