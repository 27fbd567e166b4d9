#include "render/water.h"

#include "render/sampling.h"

namespace throng::render {
namespace {

constexpr float refractive_index = 1.333F;

// The share of unpolarized light that the surface reflects, from the cosines on its two sides.
float reflectance(float in_air, float in_water) {
  const float across = (in_air - refractive_index * in_water) / (in_air + refractive_index * in_water);
  const float along = (refractive_index * in_air - in_water) / (refractive_index * in_air + in_water);
  return 0.5F * (across * across + along * along);
}

}  // namespace

Water::Water(const stage::Water& water, const stage::Sky& sky, const stage::Sun& sun, double time)
    : surface_(water.surface),
      extinction_(water.absorption + water.scatter),
      // Nearly all scattered light carries on downward.
      attenuation_(water.absorption + 0.1F * water.scatter),
      steepness_(0.14F * water.ripples),
      caustics_(water.caustics),
      shafts_(water.shafts),
      shaft_reach_(std::clamp(2.5F / (extinction_.g + 1e-6F), 0.5F, 30.0F)),
      sky_(sky.color),
      toward_sun_in_air_(glm::normalize(sun.toward)),
      ripples_({.span = 3.1F, .tempo = 0.45F, .focus = 0.016F, .blur = 1}, Key(1), time),
      swell_({.span = 17, .tempo = 0.16F, .focus = 0.015F, .blur = 3}, Key(2), time) {
  const Vec2 level = Vec2(toward_sun_in_air_.x, toward_sun_in_air_.z) / refractive_index;
  toward_sun_ = {level.x, std::sqrt(1 - glm::dot(level, level)), level.y};
  sun_slant_ = level / toward_sun_.y;
  const float height = std::max(0.0F, toward_sun_in_air_.y);
  sun_ = sun.color * (sun.irradiance * (1 - reflectance(height, toward_sun_.y)) * height / toward_sun_.y);

  // Light that comes up from below has been turned many times, so it is dimmer; and it has come
  // further, so it has more of the water's own color.
  constexpr float lean = 2;
  const Vec3 tint = (attenuation_ - smallest(attenuation_)) / (smallest(extinction_) + 0.02F);
  for (size_t step = 0; step < glow_steps; ++step) {
    const float up = 2 * static_cast<float>(step) / (glow_steps - 1) - 1;
    scatter_[step] = water.scatter * water.glow * exponential(-tint * (2.8F * smoothstep(0.45F, -0.7F, up)));
    glow_[step] = (pi * sky_ + 0.12F * sun_) * (lean * std::exp(lean * up) / (4 * pi * std::sinh(lean)));
  }
}

Rgb Water::facet(Vec3 direction, Vec2 slope, bool direct) const {
  const Vec3 normal = glm::normalize(Vec3(-slope.x, 1, -slope.y));
  const float in_water = std::max(0.0F, glm::dot(direction, normal));
  Vec3 mirrored = direction - 2 * in_water * normal;
  // Much of what one wave mirrors is the underside of the next, not the deep.
  mirrored = normalize_or(mirrored * Vec3(1, 0.6F, 1) + Vec3(0, 0.16F, 0), -world_up);
  const Rgb deep = source(mirrored, 1) / (extinction_ + 1e-4F);
  const float squared = 1 - square(refractive_index) * (1 - square(in_water));
  if (squared <= 0) return deep;

  const float in_air = std::sqrt(squared);
  const Vec3 outward = refractive_index * direction + (in_air - refractive_index * in_water) * normal;
  // The sky's light is gathered toward the zenith, and the sun has a halo, so the ripples show inside the window.
  Rgb above = sky_ * (0.3F + 1.05F * std::max(0.0F, outward.y));
  if (direct) {
    const float gap = length_squared(outward - toward_sun_in_air_);
    for (const float width : {0.003F, 0.15F}) above += sun_ * (0.2F * width / (pi * square(width + gap)));
  }
  // Refraction squeezes the sky into a smaller cone, which brightens it.
  return glm::mix(above * square(refractive_index), deep, reflectance(in_air, in_water));
}

Rgb Water::surface(const Ray& ray, float distance, bool direct) const {
  if (distance > 1e5F) return Rgb(0);
  const Vec3 point = ray.at(distance);
  const Vec2 at(point.x, point.z);
  // The finest layer is turned, so that the patches' repeats never line up.
  const Vec2 fine = ripples_.slope(Vec2(2.3F * at.x + 1.3F * at.y, 2.3F * at.y - 1.3F * at.x));
  return facet(ray.direction, steepness_ * (1.05F * swell_.slope(at) + 0.75F * ripples_.slope(at) + 0.55F * fine),
               direct);
}

Rgb Water::mean_surface(Vec3 direction) const {
  constexpr int count = 32;
  Rgb sum(0);
  for (int index = 0; index < count; ++index) {
    const Vec2 even = lattice_point(index, count);
    sum += facet(direction, on_circle(even.y) * (1.42F * steepness_ * std::sqrt(-2 * std::log(even.x))), false);
  }
  return sum / float{count};
}

}  // namespace throng::render
