#pragma once

#include <optional>

#include "render/sampling.h"
#include "render/water.h"

namespace throng::render {

// The sun, the sky and the water of one frame, for every quality.
class Light {
 public:
  // What a ray that hits no body ends on.
  struct Backdrop {
    Rgb radiance;
    float distance;
  };

  Light(const stage::Environment& environment, double time);

  const std::optional<Water>& water() const { return water_; }
  bool has_sun() const { return largest(sun_) > 0; }
  bool has_soft_sun() const { return sun_radius_ > 0; }
  Vec3 toward_sun() const { return sun_basis_[2]; }

  // Toward a point of the sun's disc.
  Vec3 toward_sun(Vec2 in_unit_disc) const {
    return has_soft_sun() ? glm::normalize(sun_basis_ * Vec3(in_unit_disc * sun_radius_, 1)) : toward_sun();
  }

  // Irradiance on a surface that faces the sun and is not in shadow.
  Rgb sunlight(Vec3 point) const {
    return water_ ? sun_ * water_->fade(water_->depth(point.y)) * water_->caustic(point) : sun_;
  }

  // Daylight at one height, as a share of that at another.
  Rgb daylight(float height, float datum) const {
    return water_ ? water_->fade(water_->depth(height) - water_->depth(datum)) : Rgb(1);
  }

  Backdrop backdrop(const Ray& ray, bool direct) const {
    if (!water_) return {sky_, infinity};
    const float distance = water_->distance_to_surface(ray);
    return {water_->surface(ray, distance, direct), distance};
  }

  Veil veil(const Ray& ray, float distance, float sunlit = 1) const {
    return water_ ? water_->veil(ray, distance, sunlit) : Veil{};
  }

  // The radiance from a direction with no bodies about, averaged over the waves.
  Rgb open_sky(float height, Vec3 direction) const;
  // About the luminance of a white surface in full light: the scale on which contrast is judged.
  float white(float height) const;

 private:
  std::optional<Water> water_;
  Rgb sky_;
  Rgb sun_;
  Mat3 sun_basis_;
  float sun_radius_;
};

inline Vec2 in_unit_disc(Vec2 even) { return on_circle(even.y) * std::sqrt(even.x); }

}  // namespace throng::render
