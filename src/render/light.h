#pragma once

#include <optional>

#include "render/glass.h"
#include "render/sampling.h"
#include "render/water.h"

namespace throng::render {

// The sun, the lamps, the sky and the water of one frame, for every quality.
class Light {
 public:
  // What a ray that hits no body ends on.
  struct Backdrop {
    Rgb radiance;
    float distance;
  };

  // How one source lies from a point.
  struct Aim {
    // +Z is toward its middle.
    Mat3 basis;
    // The tangent of its angular radius.
    float radius;
    float distance;
    // Multiplies its light. It is zero outside a lamp's cone.
    float share;

    // Toward a point of its disc. Shadow rays cross water and glass unbent.
    Vec3 toward(Vec2 in_unit_disc) const {
      return radius > 0 ? glm::normalize(basis * Vec3(in_unit_disc * radius, 1)) : basis[2];
    }
  };

  // `glow` is the most that any body gives off.
  Light(const stage::Environment& environment, double time, float glow = 0);

  const std::optional<Water>& water() const { return water_; }
  const std::optional<Glass>& glass() const { return glass_; }
  bool under_water(Vec3 point) const {
    return water_ ? !water_->sea().in_air(point) : glass_ && glass_->water().contains(point);
  }
  // The height of either's surface.
  std::optional<float> level() const;
  bool has_sun() const { return largest(sun_) > 0; }
  Vec3 toward_sun(bool wet) const { return sun_bases_[wet ? 1 : 0][2]; }
  // Irradiance on a surface that faces the sun and is not in shadow.
  Rgb sunlight(Vec3 point, bool wet) const {
    if (!wet) return sun_;
    return water_ ? water_->sun() * water_->fade(water_->depth(point.y)) * water_->caustic(point)
                  : sun_ * glass_->filter(point, toward_sun(true), 1);
  }

  // The lamps that are lit, and then the sun if there is one.
  size_t sources() const { return lamps_.size() + (has_sun() ? 1 : 0); }
  bool is_sun(size_t source) const { return source == lamps_.size(); }
  // The greatest `radius` that any has in the middle of its light.
  float widest_source() const;
  Aim aim(size_t source, Vec3 point, bool wet) const {
    return is_sun(source) ? Aim{sun_bases_[wet ? 1 : 0], sun_radius_, infinity, 1} : lamps_[source].aim(point);
  }
  // As sunlight() is. `sharp` multiplies the strength of a tank's caustics.
  Rgb irradiance(size_t source, const Aim& aim, Vec3 point, bool wet, float sharp = 1) const {
    if (is_sun(source)) return sunlight(point, wet);
    const Rgb light = lamps_[source].light * aim.share;
    return wet && glass_ ? light * glass_->filter(point, aim.basis[2], sharp) : light;
  }
  // What the lamps' rays add to each metre of a line of sight in a tank.
  Rgb beams(Vec3 point) const;

  // Finds what camera rays hit. In a tank they are bent on the way, and left as their last legs.
  void look(const Troupe& tracer, Packet<Ray>& rays, Lanes lanes, Packet<Hit>& hits, Packet<Passage>& passages) const;
  // A camera ray's first leg in a tank's water, or else the same ray.
  Ray entered(const Ray& ray) const { return glass_ ? glass_->entered(ray) : ray; }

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
    if (!water_) return {under_water(ray.origin) ? sky_ + glass_->ambient(ray.direction) : sky_, infinity};
    const Crossing crossing = water_->cross(ray, false);
    return {crossing.open(), crossing.distance};
  }

  // For one from the camera, where there is no sea. In a tank, its Passage has it all.
  Backdrop seen(const Ray& ray) const;

  // The air between the camera and a body.
  bool hazy() const { return haze_ > 0; }
  Veil haze(const Ray& ray, float distance) const {
    const float kept = std::exp(-square(haze_ * distance));
    return {Rgb(kept), (look_ == stage::Sky::Look::day ? day_.plain(glm::abs(ray.direction)) : sky_) * (1 - kept)};
  }

  Veil veil(const Ray& ray, float distance, float sunlit = 1) const {
    return water_ && under_water(ray.origin) ? water_->veil(ray, distance, sunlit) : Veil{};
  }

  // The radiance from a direction with no bodies about, averaged over the waves.
  Rgb open_sky(float height, Vec3 direction) const;
  // About the radiance of a white surface in full light, and its luminance: the scale on which contrast is judged.
  Rgb full_light(float height) const {
    return (sky_ + indoors_ + (water_ ? water_->sun() : sun_) / pi) * daylight(height, infinity);
  }
  float white(float height) const { return std::max(1e-20F, luminance(full_light(height))); }
  // Anything brighter is a glint. A path's weight is noisy, so under the sky alone this is twice white.
  float brightest_bounce(float height) const { return white(height) + luminance(sky_ * daylight(height, infinity)); }

 private:
  struct Lamp {
    explicit Lamp(const stage::Lamp& lamp);
    // By the unit vector toward it.
    float share(Vec3 toward, float reach) const {
      // Nothing is brighter than its own face.
      return smoothstep(cosines.x, cosines.y, glm::dot(toward, back)) / (square(reach) + square(radius) + 1e-12F);
    }
    Aim aim(Vec3 point) const;

    Vec3 position;
    Vec3 back;
    // At a metre.
    Rgb light;
    float radius;
    // Where its cone begins and ends.
    Vec2 cosines;
    // From look_at.
    float distance;
  };

  std::optional<Water> water_;
  std::optional<Glass> glass_;
  std::vector<Lamp> lamps_;
  // What the lamps, the tank and glowing bodies add to full light.
  Rgb indoors_{0};
  Rgb sky_;
  stage::Sky::Look look_;
  Sky day_;
  float haze_;
  Rgb sun_;
  // In air, and under water.
  std::array<Mat3, 2> sun_bases_{};
  float sun_radius_;
};

inline Vec2 in_unit_disc(Vec2 even) { return on_circle(even.y) * std::sqrt(even.x); }

}  // namespace throng::render
