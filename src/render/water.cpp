#include "render/water.h"

#include "render/sampling.h"

namespace throng::render {

Water::Water(const stage::Water& water, const stage::Sky& sky, const stage::Sun& sun, double time)
    : sea_(water, time),
      sky_(sky, sun, time),
      extinction_(water.absorption + water.scatter),
      attenuation_(water.absorption + stage::Water::lost_in_scatter * water.scatter),
      caustics_(water.caustics),
      shafts_(water.shafts),
      shaft_reach_(std::clamp(2.5F / (extinction_.g + 1e-6F), 0.5F, 30.0F)) {
  const Vec3 in_air = glm::normalize(sun.toward);
  const Vec2 level = Vec2(in_air.x, in_air.z) / refractive_index;
  toward_sun_ = {level.x, std::sqrt(1 - glm::dot(level, level)), level.y};
  sun_slant_ = level / toward_sun_.y;
  const float height = std::max(0.0F, in_air.y);
  sun_ = sun.color * (sun.irradiance * (1 - reflectance(height, toward_sun_.y)) * height / toward_sun_.y);

  // Light that comes up from below has been turned many times, so it is dimmer; and it has come
  // further, so it has more of the water's own color.
  constexpr float lean = 2;
  const Vec3 tint = (attenuation_ - smallest(attenuation_)) / (smallest(extinction_) + 0.02F);
  for (size_t step = 0; step < glow_steps; ++step) {
    const float up = 2 * static_cast<float>(step) / (glow_steps - 1) - 1;
    scatter_[step] = water.scatter * water.glow * exponential(-tint * (2.8F * smoothstep(0.45F, -0.7F, up)));
    glow_[step] = (pi * sky.color + 0.12F * sun_) * (lean * std::exp(lean * up) / (4 * pi * std::sinh(lean)));
  }
}

Crossing::Leg Water::dry_leg(Vec3 direction, float share, bool direct) const {
  direction.y = std::max(std::abs(direction.y), 0.01F);
  direction = glm::normalize(direction);
  return {{{}, 0, direction}, share, direct ? sky_.seen(direction) : sky_.plain(direction), false};
}

Crossing::Leg Water::wet_leg(Vec3 direction, float share) const {
  // Much of what one wave shows is the underside of the next, not the deep.
  const Vec3 lit_from = normalize_or(direction * Vec3(1, 0.6F, 1) + Vec3(0, 0.16F, 0), -world_up);
  direction.y = -std::max(std::abs(direction.y), 0.01F);
  return {{{}, 0, glm::normalize(direction), shaft_reach_}, share, source(lit_from, 1) / (extinction_ + 1e-4F), true};
}

// The reflected leg, and then the refracted one. Refraction squeezes the sky into a smaller cone, which brightens it.
std::array<Crossing::Leg, 2> Water::facet(Vec3 direction, Vec2 slope, bool from_air, bool direct) const {
  const Vec3 onward = glm::normalize(Vec3(-slope.x, 1, -slope.y)) * (from_air ? -1.0F : 1.0F);
  const auto [mirrored, bent, mirror] = meet_water(direction, onward, from_air);
  if (mirror == 1 && !from_air) return {wet_leg(mirrored, 1), {}};
  const float ratio = from_air ? 1 / refractive_index : refractive_index;
  const float through = (1 - mirror) * square(ratio);
  if (!from_air) return {wet_leg(mirrored, mirror), dry_leg(bent, through, direct)};
  // From low down, the faces of the waves that lean toward the eye hide those that lean away.
  const float shown = std::min(mirror, 0.25F + 0.4F * mirror);
  return {dry_leg(mirrored, shown, direct), wet_leg(bent, (1 - shown) * square(ratio))};
}

Crossing Water::cross(const Ray& ray, bool direct) const {
  const bool from_air = sea_.in_air(ray.origin);
  Crossing crossing{direct ? sea_.distance_to_swell(ray, from_air) : sea_.distance_to_level(ray, from_air)};
  if (crossing.distance == infinity) {
    if (from_air) crossing.legs[0] = dry_leg(ray.direction, 1, direct);
    return crossing;
  }
  const float distance = std::min(crossing.distance, 1e5F);
  crossing.legs = facet(ray.direction, sea_.slope(ray.at(distance), distance), from_air, direct);
  for (Crossing::Leg& leg : crossing.legs) {
    leg.ray.origin = ray.at(distance);
    leg.ray.time = ray.time;
  }
  return crossing;
}

Rgb Water::added_by(const Crossing::Leg& leg, Rgb body, float distance) const {
  const Rgb shown =
      leg.wet ? exponential(-extinction_ * distance) * smoothstep(leg.ray.reach, 0.5F * leg.ray.reach, distance)
              : Rgb(1);
  return (body - leg.open) * shown * leg.share;
}

Rgb Water::mean_surface(Vec3 direction, bool from_air) const {
  if (from_air == (direction.y > 0)) return from_air ? sky_.plain(direction) : Rgb(0);
  constexpr int count = 32;
  Rgb sum(0);
  for (int index = 0; index < count; ++index) {
    const Vec2 even = lattice_point(index, count);
    const Vec2 slope = on_circle(even.y) * (sea_.slope_deviation() * std::sqrt(-2 * std::log(even.x)));
    sum += Crossing{0, facet(direction, slope, from_air, false)}.open();
  }
  return sum / float{count};
}

}  // namespace throng::render
