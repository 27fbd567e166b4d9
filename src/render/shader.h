#pragma once

#include "render/crowd_probes.h"
#include "render/scenery_probes.h"

namespace throng::render {

// The random numbers that one sample may need.
struct Chance {
  // In the unit disc.
  Vec2 sun;
  // In the unit square.
  Vec2 mirror;
};

// What a ray ends on, before the water on the way.
struct Sample {
  Rgb radiance;
  float distance;
  uint32_t body;
  // Whether the radiance hangs on the Chance by enough to be worth many samples.
  bool noisy;
};

// Shading for draft and final: the sun is traced, and soft light is read from probes.
class Shader {
 public:
  Shader(const Cast& cast, const Light& light, const stage::Snapshot& snapshot, const Acuity& acuity,
         const Settings& settings, const Effort& effort);

  void shade(const Packet<Ray>& rays, const Packet<Chance>& chances, Lanes lanes, SceneryProbes::Recent& recent,
             Packet<Sample>& samples) const {
    shade(rays, chances, lanes, 0, recent, samples);
  }

 private:
  void shade(const Packet<Ray>& rays, const Packet<Chance>& chances, Lanes lanes, int depth,
             SceneryProbes::Recent& recent, Packet<Sample>& samples) const;
  void add_reflections(const Packet<Ray>& rays, const Packet<Rgb>& shares, Packet<Chance> chances, Lanes lanes, int depth,
                       SceneryProbes::Recent& recent, Packet<Sample>& samples) const;
  bool traces_mirror(const Actor& actor) const;
  Rgb soft_light(const Hit& hit, const Surface& surface, SceneryProbes::Recent& recent) const;

  const Cast& cast_;
  const Light& light_;
  Acuity acuity_;
  int bounces_;
  SkyMap sky_;
  SkyMap matte_sky_;
  // By batch.
  std::vector<SkyMap> mirror_skies_;
  CrowdProbes crowd_;
  SceneryProbes scenery_;
};

}  // namespace throng::render
