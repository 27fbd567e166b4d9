#if defined(THRONG_RENDER_WATER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_WATER_INL_H
#undef THRONG_RENDER_WATER_INL_H
#else
#define THRONG_RENDER_WATER_INL_H
#endif

#include "render/wide/optics-inl.h"
#include "render/wide/sea-inl.h"
#include "render/wide/sky-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// Where rays that hit no body meet the surface, and part in two.
struct Crossing {
  struct Leg {
    Wide3 direction;
    Wide share;
    // What it brings back if it too hits no body.
    Wide3 open;
  };

  static constexpr float farthest = 300;
  static constexpr size_t wet = 0;
  static constexpr size_t dry = 1;

  // Infinite for one that never does. In air, the dry leg then has the sky.
  Wide distance;
  Wide3 point;
  std::array<Leg, 2> legs;

  // Where a body could show along that leg.
  HWY_INLINE Lanes carries(size_t leg) const { return (distance < farthest) & (legs[leg].share > 0.04F); }
  HWY_INLINE Wide3 open() const { return mul_add(legs[wet].open, legs[wet].share, legs[dry].open * legs[dry].share); }
};

// Open water in closed form. Daylight fades exponentially with depth, and the water sends a share of it on toward the
// viewer: an even glow that is brightest from above, and a beam that is brightest from the sun.
class Water {
 public:
  Water(const stage::Water& water, const stage::Sky& sky, const stage::Sun& sun, double time)
      : sea_(water, time),
        sky_(sky, sun, time),
        extinction_(water.absorption + water.scatter),
        attenuation_(water.absorption + stage::Water::lost_in_scatter * water.scatter),
        scatter_(water.scatter * water.glow),
        tint_((attenuation_ - throng::smallest(attenuation_)) / (throng::smallest(extinction_) + 0.02F)),
        caustics_(water.caustics),
        shafts_(water.shafts),
        shaft_reach_(std::clamp(2.5F / (extinction_.g + 1e-6F), 0.5F, 30.0F)) {
    const Vec3 in_air = glm::normalize(sun.toward);
    const Vec2 level = Vec2(in_air.x, in_air.z) / refractive_index;
    toward_sun_ = {level.x, std::sqrt(1 - glm::dot(level, level)), level.y};
    sun_slant_ = level / toward_sun_.y;
    const float height = std::max(0.0F, in_air.y);
    sun_ = sun.color * (sun.irradiance * (1 - reflectance(height, toward_sun_.y)[0]) * height / toward_sun_.y);
    glow_ = (pi * sky.color + 0.12F * sun_) * (lean / (4 * pi * std::sinh(lean)));
  }

  const Sea& sea() const { return sea_; }
  // The sun's direction and irradiance just under the surface.
  Vec3 toward_sun() const { return toward_sun_; }
  Rgb sun() const { return sun_; }

  HWY_INLINE Wide depth(const Wide& height) const { return max(0, sea_.level() - height); }
  // The share of daylight that is left after sinking so far.
  HWY_INLINE Wide3 fade(const Wide& metres) const { return exp(-attenuation_ * metres); }

  // How bright the sky's window is from one height, as a share of that from another. It is seen at a slant.
  HWY_INLINE Wide3 window_fade(const Wide& height, float datum) const {
    return exp(1.1F * extinction_ * (depth(datum) - depth(height)));
  }

  // The waves' effect on the sun at a point, with a mean of one. The fine net averages out along
  // any ray, so the light in the water itself shows only the shafts.
  HWY_INLINE Wide caustic(const Wide3& point) const {
    return mix(1, sea_.net(entry_point(point)), caustics_) * shaft(point);
  }
  HWY_INLINE Wide shaft(const Wide3& point) const { return mix(1, sea_.shafts(entry_point(point)), shafts_); }

  // `sunlit` is the mean, along the ray, of the shafts and of the bodies' shadows.
  Veil veil(const Rays& rays, const Wide& distance, const Wide& sunlit) const {
    const Wide3 rate = fading_rate(rays.direction);
    const Wide way = -min(distance, 1e9F);
    return {exp(extinction_ * way),
            source(rays.direction, sunlit) * fade(depth(rays.origin.y)) * (ones - exp(rate * way)) / rate};
  }

  // That mean is taken out to this distance, with a weight that falls at this rate.
  float shaft_reach() const { return shaft_reach_; }
  HWY_INLINE Wide shaft_falloff(const Wide3& direction) const { return fading_rate(direction).y; }

  // Only a ray straight from the camera sees the swell's height, the clouds and the sun itself.
  Crossing cross(const Rays& rays, Lanes lanes, bool direct) const {
    const Lanes from_air = sea_.in_air(rays.origin, lanes);
    const Wide distance = direct ? sea_.distance_to_swell(rays, from_air) : sea_.distance_to_level(rays, from_air);
    const Lanes meeting = lanes & (distance < infinity);
    const Wide way = min(distance, 1e5F);
    Crossing crossing{distance, rays.at(way), {{{rays.direction, 0, zeros}, {rays.direction, 0, zeros}}}};
    if (meeting) part(crossing, rays.direction, sea_.slope(crossing.point, way), from_air, meeting);
    Crossing::Leg& dry = crossing.legs[Crossing::dry];
    dry.share = choose(from_air.without(meeting), 1, dry.share);
    look_up(dry, direct);
    return crossing;
  }

  HWY_INLINE Rays along(const Crossing& crossing, size_t leg, const Wide& time) const {
    return rays_from(crossing.point, time, crossing.legs[leg].direction,
                     leg == Crossing::wet ? Wide(shaft_reach_) : Wide(infinity));
  }

  // What a body at some distance along a leg adds to the crossing's open light.
  Wide3 added_by(const Crossing& crossing, size_t leg, const Wide3& body, const Wide& distance) const {
    const Wide3 added = (body - crossing.legs[leg].open) * crossing.legs[leg].share;
    if (leg == Crossing::dry) return added;
    return added * exp(-extinction_ * distance) * smoothstep(shaft_reach_, 0.5F * shaft_reach_, distance);
  }

  // That open light, averaged over the waves.
  Wide3 mean_surface(const Wide3& direction, bool from_air) const {
    constexpr int count = 32;
    Wide3 sum = zeros;
    for (int index = 0; index < count; ++index) {
      const Vec2 even = lattice_point(index, count);
      const Vec2 slope = on_circle(even.y) * (sea_.slope_deviation() * std::sqrt(-2 * std::log(even.x)));
      Crossing crossing{0, zeros, {{{direction, 0, zeros}, {direction, 0, zeros}}}};
      part(crossing, direction, {slope.x, slope.y}, from_air ? all_lanes : Lanes(), all_lanes);
      look_up(crossing.legs[Crossing::dry], false);
      sum += crossing.open();
    }
    if (from_air) return choose(direction.y > 0, sky_.plain(direction.y), sum / count);
    return only(direction.y > 0, sum / count);
  }

 private:
  static constexpr float lean = 2;

  // A ray that climbs meets brighter water, which makes up for some of what it loses.
  HWY_INLINE Wide3 fading_rate(const Wide3& direction) const {
    return max(mul_add(-attenuation_, direction.y, extinction_), Vec3(1e-4F));
  }

  HWY_INLINE Wide2 entry_point(const Wide3& point) const {
    return mul_add(Wide2{sun_slant_.x, sun_slant_.y}, sea_.level() - point.y, {point.x, point.z});
  }

  // Light that comes up from below has been turned many times, so it is dimmer; and it has come
  // further, so it has more of the water's own color.
  Wide3 source(const Wide3& direction, const Wide& sunlit) const {
    constexpr float forward = 0.55F;
    const Wide turn = less_product(1 + forward * forward, 2 * forward, dot(direction, toward_sun_));
    const Wide phase = (1 - forward * forward) / (4 * pi) / (turn * sqrt(turn));
    return scatter_ * exp(-2.8F * tint_ * smoothstep(0.45F, -0.7F, direction.y)) *
           mul_add(sun_, phase * sunlit, glow_ * exp(lean * direction.y));
  }

  // Sets both legs, but for the sky on the dry one. Refraction squeezes that into a smaller cone, which brightens it.
  void part(Crossing& crossing, const Wide3& direction, const Wide2& slope, Lanes from_air, Lanes lanes) const {
    const Wide3 up = tilted_up(slope);
    const Parting parting = meet_water(direction, choose(from_air, -up, up), from_air);
    // From low down, the faces of the waves that lean toward the eye hide those that lean away.
    const Wide shown = min(parting.mirror, mul_add(parting.mirror, 0.4F, 0.25F));
    const Wide3 down = choose(from_air, parting.bent, parting.mirrored);
    // Much of what one wave shows is the underside of the next, not the deep.
    const Wide3 lit_from = normalize_or(Wide3{down.x, mul_add(down.y, 0.6F, 0.16F), down.z}, -world_up);
    crossing.legs[Crossing::wet] = {
        normalize({down.x, -max(abs(down.y), 0.01F), down.z}),
        only(lanes, choose(from_air, (1 - shown) * (1 / square(refractive_index)), parting.mirror)),
        only(lanes, source(lit_from, 1) * (1.0F / (extinction_ + 1e-4F)))};
    Crossing::Leg& dry = crossing.legs[Crossing::dry];
    dry.direction = choose(lanes, choose(from_air, parting.mirrored, parting.bent), dry.direction);
    dry.share = only(lanes, choose(from_air, shown, (1 - parting.mirror) * square(refractive_index)));
  }

  void look_up(Crossing::Leg& dry, bool direct) const {
    const Lanes lit = dry.share > 0;
    if (!lit) return;
    dry.direction = normalize({dry.direction.x, max(abs(dry.direction.y), 0.01F), dry.direction.z});
    dry.open = only(lit, direct ? sky_.seen(dry.direction) : sky_.plain(dry.direction.y));
  }

  Sea sea_;
  Sky sky_;
  Vec3 extinction_;
  Vec3 attenuation_;
  Rgb scatter_;
  Vec3 tint_;
  float caustics_;
  float shafts_;
  float shaft_reach_;
  Vec3 toward_sun_;
  Vec2 sun_slant_;
  Rgb sun_;
  Rgb glow_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
