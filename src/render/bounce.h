#pragma once

#include "render/crowd.h"
#include "render/path.h"

namespace throng::render {

// The mean radiance of the bodies round about.
struct Surroundings {
  static constexpr int bands = 7;

  // Toward -X, +X, -Y, +Y, -Z and +Z, each over a wide cone.
  std::array<Rgb, 6> faces{};
  // By the height of the direction alone, from straight down to straight up.
  std::array<Rgb, bands> rings{};
  // The share by which it grows toward +X and +Z.
  Vec2 lean{0};

  Rgb for_matte(Vec3 normal) const {
    return faces[normal.x > 0 ? 1 : 0] * square(normal.x) + faces[normal.y > 0 ? 3 : 2] * square(normal.y) +
           faces[normal.z > 0 ? 5 : 4] * square(normal.z);
  }

  // Upright mirrors pass light on at the slope at which it came, so among them height matters most.
  Rgb for_mirror(Vec3 direction) const {
    const float band = band_of(direction);
    const auto below = static_cast<size_t>(band);
    return glm::mix(rings[below], rings[below + 1], band - static_cast<float>(below)) *
           std::max(0.0F, 1 + glm::dot(lean, Vec2(direction.x, direction.z)));
  }

  static float band_of(Vec3 direction) { return saturate(0.5F + 0.5F * direction.y) * (bands - 1.001F); }
};

// What each member of a crowd sees where its sky is hidden. That changes slowly through a crowd, so each
// traces a few paths, in directions that it keeps for life, and neighbors pool them: about `rays` in all.
// A member with next to no exposure to the sky counts for little, so that one who is buried does not darken the rest.
std::vector<Surroundings> crowd_surroundings(const PathTracer& paths, const Crowd& crowd,
                                             const std::vector<float>& exposures, int bounces, int rays, bool glints);

// For a body that has nobody to pool with.
Surroundings own_surroundings(const PathTracer& paths, uint32_t actor, int bounces, int rays);

}  // namespace throng::render
