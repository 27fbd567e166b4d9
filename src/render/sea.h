#pragma once

#include "render/ray.h"
#include "render/waves.h"
#include "stage/swell.h"

namespace throng::render {

// The shape of the water's surface at one moment: a swell that lifts it, and three sizes of wave that only tilt it.
class Sea {
 public:
  Sea(const stage::Water& water, double time);

  float level() const { return level_; }
  bool in_air(Vec3 point) const {
    const float above = point.y - level_;
    return above > (std::abs(above) > swell_.reach() ? 0 : swell_.at({point.x, point.z}).x);
  }

  // From either side. Infinite for a ray that leads away.
  float distance_to_level(const Ray& ray, bool from_air) const {
    if (ray.direction.y * (from_air ? -1.0F : 1.0F) <= 1e-6F) return infinity;
    return std::max(0.0F, (level_ - ray.origin.y) / ray.direction.y);
  }
  float distance_to_swell(const Ray& ray, bool from_air) const;

  // Waves that are too small to make out from that distance are smoothed away.
  Vec2 slope(Vec3 point, float distance) const;
  // Of each part of it.
  float slope_deviation() const { return 1.42F * steepness_; }

  // The sun's light where it has come in at a point, with a mean of one: in a fine net, and in shafts.
  float net(Vec2 entry) const { return ripples_.light(entry); }
  float shafts(Vec2 entry) const { return chop_.light(entry); }

 private:
  float level_;
  float steepness_;
  stage::Swell swell_;
  Waves ripples_;
  Waves chop_;
};

}  // namespace throng::render
