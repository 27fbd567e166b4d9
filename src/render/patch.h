#pragma once

#include "base/color.h"
#include "render/tracer.h"

namespace throng::render {

// The random numbers that one sample may need.
struct Chance {
  // In the unit disc.
  Vec2 source;
  // In the unit square.
  Vec2 mirror;
  // A bit for each source whose penumbra its pixel is known to be in.
  uint32_t doubts = 0;
};

struct Samples {
  Packet<Ray> rays;
  Packet<Chance> chances{};
  Lanes lanes;
};

// Rays that end on one small patch of surface, or all on the same distance, and what they bring back.
struct Patch {
  // The lane that was shaded for all.
  size_t lane;
  int rays;
  // Their mean, before the sea's water on the way, and before a tank's beams.
  Rgb radiance;
  float distance;
  uint32_t body;
  // As in its Passage.
  float depth = 0;
  // How much of a transparent background it hides.
  float cover = 1;
  // Among its rays, of the square root of their luminance.
  float variance = 0;
  // Whether the radiance hangs on a Chance by enough to be worth many samples.
  bool noisy = false;
  // A bit for each source with a penumbra that would show: whether any of its rays reached that, and any did not.
  uint32_t seen = 0;
  uint32_t hidden = 0;
};

// What a packet of rays found.
struct Patches {
  Packet<Patch> all;
  size_t count = 0;

  const Patch* begin() const { return all.data(); }
  const Patch* end() const { return all.data() + count; }
};

}  // namespace throng::render
