#pragma once

#include "render/cast.h"

namespace throng::render {

struct Gathered {
  // The light that other bodies add, and then the share of the sky's that arrives.
  Vec4 light{0};
  // About how near the things that the rays hit come.
  float nearest = infinity;
  // The mean of one over a hit's distance, in all and for soft bodies alone.
  Vec2 closeness{0};
  // Whether it is in the dark inside another body, as a floor is under a rock.
  bool buried = false;
};

// A ray from a body that has hit another, and the path that goes on from there.
struct Bounce {
  Ray ray;
  Hit hit;
  // As in a Sampler.
  uint32_t key;
  uint32_t path;
  // Multiplies the sun where it has hit.
  float sun;
  uint32_t owner;
  Rgb light{0};
};

// Fills probes with paths.
class Gatherer {
 public:
  explicit Gatherer(const Cast& frame) : cast(frame) {}
  Gatherer(const Gatherer&) = delete;
  Gatherer& operator=(const Gatherer&) = delete;
  virtual ~Gatherer() = default;

  // For a matte surface. All probes share their directions, so their errors agree and a clean floor stays clean.
  virtual Gathered gather(Vec3 position, Vec3 normal, int rays, bool buried_in_soft) const = 0;
  // The same light for a soft body's coat.
  virtual Vec4 mirrored(Vec3 position, Vec3 normal, Vec3 toward_viewer, float roughness, int rays) const = 0;
  // Sets the light of each.
  virtual void follow(std::span<Bounce> bounces) const = 0;
  // What a neighbor at some height could pass on from the horizon.
  virtual Rgb level_light(float height) const = 0;

  const Cast& cast;
};

}  // namespace throng::render
