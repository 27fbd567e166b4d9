#pragma once

#include "render/path.h"
#include "render/sky_map.h"
#include "render/soft_light.h"

namespace throng::render {

struct Gathered {
  SoftLight light;
  // Of what the rays hit: the least distance; and the mean of one over the distance, in all and for soft bodies alone.
  float nearest = infinity;
  Vec2 closeness{0};
  // Whether it is in the dark inside another body, as a floor is under a rock.
  bool buried = false;
};

// Fills a probe on a matte surface with rays.
struct Gatherer {
  PathTracer paths;
  const SkyMap& sky;
  int bounces;

  // Probes with one key share their directions, so their errors agree and a clean floor stays clean.
  Gathered gather(Vec3 position, Vec3 normal, int rays, uint32_t key, bool buried_in_soft = false) const;
  // The same for a soft body's coat.
  SoftLight mirrored(Vec3 position, const Lobe& lobe, int rays) const;
};

}  // namespace throng::render
