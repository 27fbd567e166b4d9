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
  bool under_water(Vec3 point) const { return water_ && !water_->sea().in_air(point); }
  bool has_sun() const { return largest(sun_) > 0; }
  bool has_soft_sun() const { return sun_radius_ > 0; }

  // Whether a surface's own horizon is near a wide sun.
  bool grazes(Vec3 normal, bool wet) const {
    return has_soft_sun() && glm::dot(normal, sun_bases_[wet ? 1 : 0][2]) < 1.5F * sun_radius_;
  }

  // Toward a point of the sun's disc. Shadow rays cross the surface unbent.
  Vec3 toward_sun(bool wet, Vec2 in_unit_disc = Vec2(0)) const {
    const Mat3& basis = sun_bases_[wet ? 1 : 0];
    return has_soft_sun() ? glm::normalize(basis * Vec3(in_unit_disc * sun_radius_, 1)) : basis[2];
  }

  // Irradiance on a surface that faces the sun and is not in shadow.
  Rgb sunlight(Vec3 point, bool wet) const {
    return wet ? water_->sun() * water_->fade(water_->depth(point.y)) * water_->caustic(point) : sun_;
  }

  // Daylight at one height, as a share of that at another.
  Rgb daylight(float height, float datum) const {
    return water_ ? water_->fade(water_->depth(height) - water_->depth(datum)) : Rgb(1);
  }

  // A ray meets the surface before any body on its other side.
  void clip(const Ray& ray, Hit& hit) const {
    if (water_ && hit && under_water(ray.origin) != under_water(ray.at(hit.distance))) hit = {};
  }

  // For a ray that has bounced. One from the camera has a Crossing instead, where there is water.
  Backdrop backdrop(const Ray& ray) const {
    if (!water_) return {sky_, infinity};
    const Crossing crossing = water_->cross(ray, false);
    return {crossing.open(), crossing.distance};
  }

  Veil veil(const Ray& ray, float distance, float sunlit = 1) const {
    return under_water(ray.origin) ? water_->veil(ray, distance, sunlit) : Veil{};
  }

  // The radiance from a direction with no bodies about, averaged over the waves.
  Rgb open_sky(float height, Vec3 direction) const;
  // About the radiance of a white surface in full light, and its luminance: the scale on which contrast is judged.
  Rgb full_light(float height) const {
    return (sky_ + (water_ ? water_->sun() : sun_) / pi) * daylight(height, infinity);
  }
  float white(float height) const { return std::max(1e-20F, luminance(full_light(height))); }
  // Anything brighter is a glint. A path's weight is noisy, so under the sky alone this is twice white.
  float brightest_bounce(float height) const { return white(height) + luminance(sky_ * daylight(height, infinity)); }

 private:
  std::optional<Water> water_;
  Rgb sky_;
  Rgb sun_;
  // In air, and under water.
  std::array<Mat3, 2> sun_bases_{};
  float sun_radius_;
};

inline Vec2 in_unit_disc(Vec2 even) { return on_circle(even.y) * std::sqrt(even.x); }

}  // namespace throng::render
