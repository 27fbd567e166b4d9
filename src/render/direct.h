#pragma once

#include "render/huddle.h"
#include "render/patch.h"
#include "render/shafts.h"

namespace throng::render {

// The sun and the lamps, for draft and final. Each ray has one shadow ray for each, and a patch in a penumbra more.
class DirectLight {
 public:
  // Where a patch is on a body.
  struct Spot {
    Surface surface;
    Vec3 point;
    Lanes lanes;
    bool wet;
  };
  struct Work {
    const Samples& samples;
    const Packet<Hit>& hits;
    // By patch, for those in `patches`.
    const Packet<Spot>& spots;
    Lanes patches;
    size_t pixel_lanes;
    // The width, in pixels, over which one ray averages the markings.
    float sharpness;
  };

  // In haste, a crowd under water takes its shadows from the shafts, if there are any.
  DirectLight(const Cast& cast, const Light& light, const Acuity& acuity, const Effort& effort, const Shafts* shafts);

  bool has_penumbras() const;
  void add(const Work& work, Patches& patches) const;

 private:
  // One source's light on one patch, if nothing hides it.
  struct Offer {
    Light::Aim aim;
    Rgb irradiance;
    Rgb response;
    bool soft;
  };

  bool splits_glints(const Actor& actor) const;
  // Returns whether there is any.
  bool make_offer(size_t source, const Spot& spot, const Patch& patch, Offer& offer) const;
  void add_source(const Work& work, size_t source, Patches& patches) const;
  void add_lit(const Work& work, Lanes lit, const Offer& offer, Patch& patch) const;
  void add_penumbra(const Work& work, const Spot& spot, const Offer& offer, Patch& patch) const;

  const Cast& cast_;
  const Light& light_;
  Acuity acuity_;
  const Shafts* crowd_shadows_;
  bool splits_glints_;
  float per_white_;
  // Points of the unit disc: the most that a penumbra gets, then half as many, and then a quarter.
  std::array<std::vector<Vec2>, 3> discs_;
};

}  // namespace throng::render
