#if defined(THRONG_RENDER_LIGHT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_LIGHT_INL_H
#undef THRONG_RENDER_LIGHT_INL_H
#else
#define THRONG_RENDER_LIGHT_INL_H
#endif

#include <optional>

#include "render/wide/glass-inl.h"
#include "render/wide/water-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// The sun, the lamps, the sky and the water of one frame, for every quality.
class Light {
 public:
  // What rays that hit no body end on.
  struct Backdrop {
    Wide3 radiance;
    Wide distance;
  };

  // How one source lies from some points.
  struct Aim {
    // +Z is toward its middle.
    Basis basis;
    // The tangent of its angular radius.
    Wide radius;
    Wide distance;
    // Multiplies its light. It is zero outside a lamp's cone.
    Wide share;

    // Toward a point of its disc. Shadow rays cross water and glass unbent.
    HWY_INLINE Wide3 toward(const Wide2& in_unit_disc) const {
      if (!(radius > 0)) return basis.z;
      return normalize(mul_add(basis.x, in_unit_disc.x * radius, mul_add(basis.y, in_unit_disc.y * radius, basis.z)));
    }
  };

  // `glow` is the most that any body gives off.
  Light(const stage::Environment& environment, double time, float glow = 0)
      : indoors_(std::min(glow, 1.0F)),
        sky_(environment.sky.color),
        look_(environment.sky.look),
        day_(environment.sky, environment.sun, time),
        haze_(environment.water || environment.tank ? 0 : environment.sky.haze),
        sun_(environment.sun.color * environment.sun.irradiance),
        sun_radius_(std::tan(radians(environment.sun.angle / 2))) {
    sun_bases_.fill(basis_along(glm::normalize(environment.sun.toward)));
    for (const auto& lamp : environment.lamps) {
      const Rgb light = lamp.value.color * lamp.value.irradiance;
      if (largest(light) > 0) lamps_.emplace_back(lamp.value);
      indoors_ = glm::max(indoors_, light / pi);
    }
    if (environment.tank) indoors_ += glass_.emplace(*environment.tank, sky_, time).ambient(1)[0];
    if (!environment.water) return;
    water_.emplace(*environment.water, environment.sky, environment.sun, time);
    sun_bases_[1] = basis_along(water_->toward_sun());
  }

  const std::optional<Water>& water() const { return water_; }
  const std::optional<Glass>& glass() const { return glass_; }
  HWY_INLINE Lanes under_water(const Wide3& point, Lanes lanes) const {
    if (water_) return lanes.without(water_->sea().in_air(point, lanes));
    return glass_ ? lanes & within(glass_->water(), point) : Lanes();
  }
  // The height of either's surface.
  std::optional<float> level() const {
    if (glass_) return glass_->water().high.y;
    return water_ ? std::optional(water_->sea().level()) : std::nullopt;
  }
  bool has_sun() const { return largest(sun_) > 0; }
  Vec3 toward_sun(bool wet) const { return sun_bases_[wet ? 1 : 0][2]; }
  // Irradiance on a surface that faces the sun and is not in shadow.
  HWY_INLINE Wide3 sunlight(const Wide3& point, Lanes wet) const {
    if (!wet) return sun_;
    return choose(wet,
                  water_ ? water_->sun() * water_->fade(water_->depth(point.y)) * water_->caustic(point)
                         : sun_ * glass_->filter(point, toward_sun(true), 1),
                  sun_);
  }

  // The lamps that are lit, and then the sun if there is one.
  size_t sources() const { return lamps_.size() + (has_sun() ? 1 : 0); }
  bool is_sun(size_t source) const { return source == lamps_.size(); }
  // The greatest `radius` that any has in the middle of its light.
  float widest_source() const {
    float widest = has_sun() ? sun_radius_ : 0;
    for (const Lamp& lamp : lamps_) widest = std::max(widest, lamp.radius / lamp.distance);
    return widest;
  }
  HWY_INLINE Aim aim(size_t source, const Wide3& point, Lanes wet) const {
    if (!is_sun(source)) return lamps_[source].aim(point);
    const auto& [dry_axes, wet_axes] = sun_bases_;
    return {{choose(wet, wet_axes[0], dry_axes[0]), choose(wet, wet_axes[1], dry_axes[1]),
             choose(wet, wet_axes[2], dry_axes[2])},
            sun_radius_,
            infinity,
            1};
  }
  // As sunlight() is. `sharp` multiplies the strength of a tank's caustics.
  HWY_INLINE Wide3 irradiance(size_t source, const Aim& aim, const Wide3& point, Lanes wet, const Wide& sharp) const {
    if (is_sun(source)) return sunlight(point, wet);
    const Wide3 light = lamps_[source].light * aim.share;
    return wet && glass_ ? choose(wet, light * glass_->filter(point, aim.basis.z, sharp), light) : light;
  }
  // What the lamps' rays add to each metre of a line of sight in a tank.
  Wide3 beams(const Wide3& point) const {
    Wide3 sum = zeros;
    for (const Lamp& lamp : lamps_)
      if (const Aim aim = lamp.aim(point); aim.share > 0)
        sum = mul_add(lamp.light, aim.share * glass_->shaft(point, aim.basis.z), sum);
    return sum * glass_->beam_color();
  }

  // Finds what camera rays hit. In a tank they are bent on the way, and left as their last legs.
  HWY_INLINE Hits look(const Troupe& bodies, Rays& rays, Lanes lanes, Passage& passage) const {
    rays.sees = true;
    Hits hits = glass_ ? glass_->follow(bodies, rays, lanes, passage) : nearest(bodies, rays, lanes);
    clip(rays, hits);
    return hits;
  }
  // Camera rays' first legs in a tank's water, or else the same rays.
  HWY_INLINE Rays entered(const Rays& rays) const { return glass_ ? glass_->entered(rays) : rays; }

  // Daylight at some heights, as a share of that at another.
  HWY_INLINE Wide3 daylight(const Wide& height, float datum) const {
    return water_ ? water_->fade(water_->depth(height) - water_->depth(datum)) : ones;
  }

  // A ray meets the surface before any body on its other side.
  HWY_INLINE void clip(const Rays& rays, Hits& hits) const {
    if (!water_ || !hits.lanes) return;
    const Lanes start = under_water(rays.origin, hits.lanes);
    const Lanes end = under_water(rays.at(hits.distance), hits.lanes);
    if (start != end) hits.take((start | end).without(start & end), Hits::none());
  }

  // For rays that have bounced. Those from the camera have a Crossing instead, where there is water.
  Backdrop backdrop(const Rays& rays, Lanes lanes) const {
    if (glass_) return {sky_ + only(under_water(rays.origin, lanes), glass_->ambient(rays.direction.y)), infinity};
    if (!water_) return {sky_, infinity};
    const Crossing crossing = water_->cross(rays, lanes, false);
    return {crossing.open(), crossing.distance};
  }

  // For those from the camera, where there is no sea. In a tank, their Passage has it all.
  Wide3 seen(const Wide3& direction) const {
    if (glass_) return zeros;
    if (look_ == stage::Sky::Look::day) return day_.all_round(direction);
    return look_ == stage::Sky::Look::space ? sky_ + stars(direction) : sky_;
  }

  // The air between the camera and a body.
  bool hazy() const { return haze_ > 0; }
  Veil haze(const Wide3& direction, const Wide& distance) const {
    const Wide kept = exp(-square(haze_ * distance));
    return {Wide3(kept), (look_ == stage::Sky::Look::day ? day_.plain(abs(direction.y)) : sky_) * (1 - kept)};
  }

  HWY_INLINE Veil veil(const Rays& rays, Lanes lanes, const Wide& distance, const Wide& sunlit = 1) const {
    const Lanes wet = water_ ? under_water(rays.origin, lanes) : Lanes();
    return wet ? water_->veil(rays, distance, sunlit).in(wet) : Veil::none();
  }

  // The radiance from some directions with no bodies about, averaged over the waves.
  Wide3 open_sky(float height, const Wide3& direction) const {
    if (!water_) return glass_ && height <= glass_->water().high.y ? sky_ + glass_->ambient(direction.y) : sky_;
    const bool from_air = height > water_->sea().level();
    const Wide3 beyond = water_->mean_surface(direction, from_air);
    if (from_air) return beyond;
    const Rays rays = rays_from(Vec3(0, height, 0), 0, direction);
    return water_->veil(rays, water_->sea().distance_to_level(rays, {}), 1).over(beyond);
  }
  // About the radiance of a white surface in full light, and its luminance: the scale on which contrast is judged.
  HWY_INLINE Wide3 full_light(const Wide& height) const {
    return (sky_ + indoors_ + (water_ ? water_->sun() : sun_) / pi) * daylight(height, infinity);
  }
  HWY_INLINE Wide white(const Wide& height) const { return max(1e-20F, luminance(full_light(height))); }
  // Only a stark glint is brighter.
  HWY_INLINE Wide brightest_bounce(const Wide& height) const {
    return 8 * (white(height) + luminance(sky_ * daylight(height, infinity)));
  }

 private:
  struct Lamp {
    explicit Lamp(const stage::Lamp& lamp)
        : position(lamp.position),
          back(glm::normalize(lamp.position - lamp.look_at)),
          light(lamp.color * lamp.irradiance *
                (length_squared(lamp.position - lamp.look_at) + square(0.5F * lamp.width))),
          radius(0.5F * lamp.width),
          cosines(lamp.cone < 360 ? Vec2(std::cos(radians(0.5F * lamp.cone)) - 1e-6F,
                                         std::cos(radians(0.5F * lamp.cone * (1 - lamp.softness))))
                                  : Vec2(-3, -2)),
          distance(glm::length(lamp.position - lamp.look_at)) {}

    HWY_INLINE Aim aim(const Wide3& point) const {
      const Wide reach = length(position - point) + 1e-12F;
      const Wide3 toward = (position - point) / reach;
      // Nothing is brighter than its own face.
      return {basis_along(toward), min(1, radius / reach), reach,
              smoothstep(cosines.x, cosines.y, dot(toward, back)) / mul_add(reach, reach, square(radius) + 1e-12F)};
    }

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

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
