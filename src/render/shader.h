#pragma once

#include "render/crowd_probes.h"
#include "render/huddle.h"
#include "render/scenery_probes.h"
#include "render/soft_probes.h"
#include "render/window.h"

namespace throng::render {

// The random numbers that one sample may need.
struct Chance {
  // In the unit disc.
  Vec2 sun;
  // In the unit square.
  Vec2 mirror;
};

// Rays that end on one small patch of surface, or all on the same distance, and what they bring back.
struct Patch {
  // The lane that was shaded for all.
  size_t lane;
  int rays;
  // Their mean, before the water on the way.
  Rgb radiance;
  float distance;
  uint32_t body;
  // Among its rays, of the square root of their luminance.
  float variance;
  // Whether the radiance hangs on a Chance by enough to be worth many samples.
  bool noisy;
  // Whether it faces a wide sun, on a broad body, and if so whether any of its rays reached that.
  enum class Sun : uint8_t { no_matter, hidden, seen } sun = Sun::no_matter;
};

// What a packet of rays found.
struct Patches {
  Packet<Patch> all;
  size_t count = 0;

  const Patch* begin() const { return all.data(); }
  const Patch* end() const { return all.data() + count; }
};

// Shading for draft and final: the sun is traced, and soft light is read from probes.
class Shader {
 public:
  Shader(const Cast& cast, const Light& light, const stage::Snapshot& snapshot, const Acuity& acuity,
         const Settings& settings, const Effort& effort);

  // Each run of `pixel_lanes` lanes is one pixel. Its rays each find their own hit and their own
  // shadow, but those that land close together share the rest of the work.
  void shade(const Packet<Ray>& rays, const Packet<Chance>& chances, Lanes lanes, size_t pixel_lanes,
             SceneryProbes::Recent& recent, Patches& patches) const {
    shade({rays, chances, recent, 0, true, pixel_lanes > 1 ? 0.35F : 0.7F}, lanes, pixel_lanes, patches);
  }

 private:
  struct Work {
    const Packet<Ray>& rays;
    const Packet<Chance>& chances;
    SceneryProbes::Recent& recent;
    // The number of reflections so far.
    int depth;
    // Whether the rays come straight from the camera.
    bool direct;
    // The width, in pixels, over which one ray averages the markings.
    float sharpness;
  };
  // The open sky on one side of the water's surface.
  struct Ambience {
    Ambience(const Light& light, float at, const stage::Snapshot& snapshot);

    float height;
    SkyMap sky;
    SkyMap matte;
    // Under water, the window is kept apart from the rest.
    struct Mirror {
      SkyMap sky;
      std::optional<Window> window;
    };
    // By batch.
    std::vector<Mirror> mirrors;
  };
  struct Pending;

  void shade(const Work& work, Lanes lanes, size_t pixel_lanes, Patches& patches) const;
  void shade_patch(const Work& work, const Packet<Hit>& hits, const Huddle& huddle, Pending& pending,
                   Patches& patches) const;
  void add_sun(const Work& work, const Packet<Hit>& hits, Lanes lit, Rgb sunlight, Rgb response, Patch& patch) const;
  void add_reflections(const Work& work, const Pending& pending, Patches& patches) const;
  void add_legs(const Work& work, const Pending& pending, size_t leg, Patches& patches) const;
  bool splits_glints(const Actor& actor) const;
  bool traces_mirror(const Actor& actor) const;
  Rgb soft_light(const Work& work, const Hit& hit, const Surface& surface, bool wet) const;
  Rgb sun_response(const Work& work, size_t lane, const Actor& actor, const Surface& surface, bool wet) const;

  const Cast& cast_;
  const Light& light_;
  Acuity acuity_;
  int bounces_;
  bool splits_glints_;
  Huddles huddles_;
  // Under the water, if there is any; and over it.
  Ambience ambience_;
  std::optional<Ambience> air_;
  CrowdProbes crowd_;
  SceneryProbes scenery_;
  SoftProbes soft_;
};

}  // namespace throng::render
