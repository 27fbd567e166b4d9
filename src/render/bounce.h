#pragma once

#include "render/crowd.h"
#include "render/path.h"

namespace throng::render {

// The mean radiance of the bodies round about, toward -X, +X, -Y, +Y, -Z and +Z.
struct Surroundings {
  std::array<Rgb, 6> faces{};

  Rgb toward(Vec3 direction) const {
    return faces[direction.x > 0 ? 1 : 0] * square(direction.x) + faces[direction.y > 0 ? 3 : 2] * square(direction.y) +
           faces[direction.z > 0 ? 5 : 4] * square(direction.z);
  }
};

// What each member of a crowd sees where its sky is hidden. That changes slowly through a crowd, so each
// traces a few paths, in directions that it keeps for life, and neighbors pool them: about `rays` in all.
std::vector<Surroundings> crowd_surroundings(const PathTracer& paths, const Crowd& crowd, int bounces, int rays);

}  // namespace throng::render
