#include "render/sea.h"

namespace throng::render {

Sea::Sea(const stage::Water& water, double time)
    : level_(water.surface),
      steepness_(0.14F * water.ripples),
      swell_(water, time),
      ripples_({.span = 3.1F, .tempo = 0.45F, .focus = 0.016F, .blur = 1}, Key(1), time),
      chop_({.span = 17, .tempo = 0.16F, .focus = 0.015F, .blur = 3}, Key(2), time) {}

// Each round finds the height where the last one landed. That does not settle for a ray that skims the waves, so
// for those the sea is flat, at its height near the eye.
float Sea::distance_to_swell(const Ray& ray, bool from_air) const {
  float distance = distance_to_level(ray, from_air);
  if (distance == infinity || swell_.reach() == 0) return distance;
  const auto height_at = [&](Vec3 point) { return swell_.at({point.x, point.z}).x; };
  const float nearness = smoothstep(3 * swell_.reach(), swell_.reach(), std::abs(ray.origin.y - level_));
  const float flat = nearness > 0 ? nearness * height_at(ray.origin) : 0;
  const float steep = smoothstep(0.03F, 0.25F, std::abs(ray.direction.y));
  for (int round = 0; round < (steep > 0 ? 2 : 1); ++round) {
    const float height = steep > 0 ? glm::mix(flat, height_at(ray.at(distance)), steep) : flat;
    distance = std::max(0.0F, (level_ + height - ray.origin.y) / ray.direction.y);
  }
  return distance;
}

Vec2 Sea::slope(Vec3 point, float distance) const {
  const Vec2 at(point.x, point.z);
  const auto seen = [&](float furthest) { return smoothstep(furthest, 0.1F * furthest, distance); };
  const Vec3 swell = swell_.at(at);
  Vec2 sum = 1.05F * seen(900) * chop_.slope(at);
  if (seen(160) > 0) sum += 0.75F * seen(160) * ripples_.slope(at);
  // The finest layer is turned, so that the patches' repeats never line up.
  if (seen(60) > 0)
    sum += 0.55F * seen(60) * ripples_.slope(Vec2(2.3F * at.x + 1.3F * at.y, 2.3F * at.y - 1.3F * at.x));
  return steepness_ * sum + Vec2(swell.y, swell.z) * seen(3000);
}

}  // namespace throng::render
