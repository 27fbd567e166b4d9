#pragma once

#include "render/crowd_probes.h"
#include "render/direct.h"
#include "render/scenery_probes.h"
#include "render/soft_probes.h"
#include "render/window.h"

namespace throng::render {

// Shading for draft and final: the sun and lamps are traced, and soft light is read from probes.
class Shader {
 public:
  Shader(const Cast& cast, const Light& light, const stage::Snapshot& snapshot, const Acuity& acuity,
         const Settings& settings, const Effort& effort, const Shafts* shafts);

  // Each run of `pixel_lanes` lanes is one pixel. Its rays each find their own hit and their own
  // shadow, but those that land close together share the rest of the work.
  void shade(const Samples& samples, size_t pixel_lanes, SceneryProbes::Recent& recent, Patches& patches) const {
    shade({recent, pixel_lanes, 0, 0, true, pixel_lanes > 1 ? 0.35F : 0.7F}, samples, patches);
  }
  const DirectLight& direct() const { return direct_; }

 private:
  struct Work {
    SceneryProbes::Recent& recent;
    size_t pixel_lanes;
    // The number of reflections so far, and of sheer surfaces.
    int depth;
    int layers;
    // Whether the rays come straight from the camera.
    bool direct;
    // The width, in pixels, over which one ray averages the markings.
    float sharpness;
  };
  // The open sky on one side of the water's surface.
  struct Ambience {
    Ambience(const Light& light, float at, const stage::Snapshot& snapshot, bool hasty);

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

  void shade(const Work& work, Samples samples, Patches& patches) const;
  void shade_patch(const Work& work, const Huddle& huddle, Pending& pending, Patches& patches) const;
  void add_reflections(const Work& work, const Pending& pending, Patches& patches) const;
  void add_legs(const Work& work, const Pending& pending, size_t leg, Patches& patches) const;
  void add_beyond(const Work& work, const Pending& pending, Patches& patches) const;
  bool traces_mirror(const Actor& actor) const;
  SoftLight all_round(const Work& work, const Hit& hit, const Surface& surface) const;
  Rgb soft_light(const Work& work, const Hit& hit, const Surface& surface, bool wet) const;

  const Cast& cast_;
  const Light& light_;
  Acuity acuity_;
  int bounces_;
  bool clear_;
  bool mattes_;
  // Whether there are probes. If not, everything sees the open sky.
  bool gathers_;
  DirectLight direct_;
  Huddles huddles_;
  // Under the water, if there is any; and over it.
  Ambience ambience_;
  std::optional<Ambience> air_;
  std::optional<CrowdProbes> crowd_;
  SceneryProbes scenery_;
  SoftProbes soft_;
};

}  // namespace throng::render
