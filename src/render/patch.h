#pragma once

#include "base/color.h"
#include "render/optics.h"
#include "render/ray.h"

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
  // The part of its radiance that water or haze has added on the way.
  Rgb water{0};

  void pass_through(const Veil& veil) {
    radiance = veil.over(radiance);
    water = veil.over(water);
  }
};

// A body, or with none the background, that shows through a sheer patch.
struct Glimpse {
  size_t patch;
  uint32_t body;
  float share;
};

// What a packet of rays found.
struct Patches {
  Packet<Patch> all;
  size_t count = 0;
  // Kept only for mattes.
  std::vector<Glimpse> glimpses;

  // Calls visit(body, share) on all that a patch shows. The shares sum to one.
  template <typename Visit>
  void for_each_body(const Patch& patch, const Visit& visit) const {
    float own = 1;
    for (const Glimpse& glimpse : glimpses) {
      if (&all[glimpse.patch] != &patch) continue;
      visit(glimpse.body, glimpse.share);
      own -= glimpse.share;
    }
    visit(patch.body, own);
  }

  const Patch* begin() const { return all.data(); }
  const Patch* end() const { return all.data() + count; }
};

}  // namespace throng::render
