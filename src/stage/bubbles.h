#pragma once

#include "stage/snapshot.h"

namespace throng::stage {

// Air let into the water along a short line, or spray thrown out of it. Its bubbles are worked out from its age.
struct Puff {
  static constexpr float longest_life = 12;
  // Of the middle of its cloud.
  static constexpr float rise = 0.55F;

  Vec3 from;
  Vec3 to;
  // Metres from the line at first.
  float spread;
  float age;
  uint32_t count;
  uint32_t key;
  // 1 for spray.
  uint32_t thrown;
};

// `ages` are added to the puffs' own, for the shutter's opening and closing.
// Returns the large bubbles, and then the froth and spray.
std::array<Batch, 2> bubbles(std::span<const Puff> puffs, Vec2 ages, float surface, Vec3 eye);

// Those of a tank's bubblers, between the times `open` and `close`.
Batch bubbles(const Tank& tank, Vec3 eye, double open, double close);

}  // namespace throng::stage
