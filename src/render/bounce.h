#pragma once

#include "render/crowd.h"
#include "render/gatherer.h"

namespace throng::render {

// The mean radiance of the bodies round about.
struct Surroundings {
  static constexpr int bands = 7;

  // Toward -X, +X, -Y, +Y, -Z and +Z, each over a wide cone.
  std::array<Rgb, 6> faces{};
  // By the height of the direction alone, from straight down to straight up. Upright mirrors pass light on at the slope
  // at which it came, so among them height matters most.
  std::array<Rgb, bands> rings{};
  // The share by which it grows toward +X and +Z.
  Vec2 lean{0};

  static float band_of(Vec3 direction) { return saturate(0.5F + 0.5F * direction.y) * (bands - 1.001F); }
};

// How one member of a crowd stands.
struct Standing {
  // The share of its view that is open.
  float exposure;
  // The share of the sun on its near neighbors that is left to the glints.
  float glinting;
};

// What each member of a crowd sees where its sky is hidden. That changes slowly through a crowd, so each
// traces a few paths, in directions that it keeps for life, and neighbors pool them: up to about `rays` in all.
// A member with next to no exposure to the sky counts for little, so that one who is buried does not darken the rest.
std::vector<Surroundings> crowd_surroundings(const Gatherer& paths, const Crowd& crowd, const Acuity& acuity,
                                             std::span<const Standing> standings, int rays, bool glints);

// For a body that has nobody to pool with.
Surroundings own_surroundings(const Gatherer& paths, uint32_t actor, int rays);

}  // namespace throng::render
