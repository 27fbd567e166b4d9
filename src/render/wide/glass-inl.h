#if defined(THRONG_RENDER_GLASS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_GLASS_INL_H
#undef THRONG_RENDER_GLASS_INL_H
#else
#define THRONG_RENDER_GLASS_INL_H
#endif

#include "render/wide/optics-inl.h"
#include "render/wide/rays-inl.h"
#include "render/wide/waves-inl.h"
#include "stage/environment.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// What camera rays have been through in a tank.
struct Passage {
  // For one that hits no body, this has all that it sees.
  Veil veil;
  // The length of its first leg in the water, and those that had more.
  Wide depth;
  Lanes mirrored;

  HWY_INLINE static Passage none() { return {Veil::none(), 0, {}}; }
  HWY_INLINE Passage then(const Passage& further) const {
    return {veil.then(further.veil), depth + only(~mirrored, further.depth), mirrored | further.mirrored};
  }
};

// A tank. Its glass is too thin to matter, so each side is a flat surface of water. A camera ray is bent on its way
// in, and then mirrored by the sides and the surface; what leaves the tank again sees only the sky. Any other ray
// goes straight, and ends on an even glow.
class Glass {
 public:
  Glass(const stage::Tank& tank, Rgb sky, double time)
      : water_(tank.water()),
        just_within_(water_.grown(-1e-6F * (1 + largest(glm::abs(water_.center())) + largest(water_.size())))),
        absorption_(tank.absorption),
        haze_(tank.haze),
        tint_(tank.tint),
        ambient_(tank.ambient),
        backing_(tank.backing),
        sky_(sky),
        steepness_(0.022F * tank.ripples),
        caustics_(tank.caustics),
        beam_color_(0.02F * tank.shafts * tank.haze * glm::sqrt(tank.tint / (largest(tank.tint) + 1e-9F))),
        waves_(Waves::pair({{{.span = 0.75F, .tempo = 0.16F, .focus = 0.016F, .blur = 1},
                             {.span = 1.3F, .tempo = 0.06F, .focus = 0.011F, .blur = 3}}},
                           3, time)) {}

  const Box& water() const { return water_; }
  // By the height of a direction.
  HWY_INLINE Wide3 ambient(const Wide& height) const {
    return ambient_ * mul_add(smoothstep(-0.2F, 1, height), 0.9F, 0.55F);
  }

  // The share of a source's light that comes down to a point. `sharp` multiplies the strength of the caustics.
  Wide3 filter(const Wide3& point, const Wide3& toward, const Wide& sharp) const {
    const Wide depth = water_.high.y - point.y;
    const Wide3 faded = exp(-absorption_ * depth);
    if (!(sharp > 0)) return faded;
    // The net takes some way to come into focus.
    return faded *
           mix(1, light_of(waves_[0], on_floor(point, toward)), sharp * caustics_ * smoothstep(-0.1F, 0.35F, depth));
  }
  // The same for the light in the water itself, and what a metre of that sends to the eye.
  // Their pattern is drawn out from front to back, or a line of sight would average it away.
  Wide shaft(const Wide3& point, const Wide3& toward) const {
    const Wide2 at = on_floor(point, toward);
    return square(light_of(waves_[1], {0.7F * at.x, 0.09F * at.y}));
  }
  Rgb beam_color() const { return beam_color_; }

  Rays entered(Rays rays) const {
    rays.reach = distance_in(rays);
    Passage passage = Passage::none();
    enter(rays, rays.reach < infinity, passage);
    rays.reach = infinity;
    return rays;
  }

  // Leaves each ray as its last leg.
  Hits follow(const Troupe& bodies, Rays& rays, Lanes lanes, Passage& passage) const {
    Lanes wet = lanes & within(water_, rays.origin);
    const Lanes dry = lanes.without(wet);
    rays.reach = distance_in(rays);
    Hits hits = nearest(bodies, rays, dry);
    const Lanes entering = dry.without(hits.lanes) & (rays.reach < infinity);
    passage.veil = Veil{zeros, sky_}.in(dry.without(hits.lanes | entering));
    if (entering) enter(rays, entering, passage);
    wet = wet | entering;

    const Vec3 extinction = absorption_ + haze_;
    for (int leg = 1; wet; ++leg) {
      rays.reach = max(0, span(water_, rays.origin, inverse_of(rays.direction)).y);
      hits.take(wet, nearest(bodies, rays, wet));
      const Wide distance = min(hits.distance, rays.reach);
      const Wide3 kept = exp(-extinction * distance);
      passage.veil = passage.veil.then(Veil{kept, (ones - kept) * (tint_ * haze_ / (extinction + 1e-6F))}.in(wet));
      if (leg == 1) passage.depth = only(wet, distance);
      wet = wet.without(hits.lanes);
      if (wet) wet = leg < most_legs ? rebound(rays, wet, passage) : Lanes();
    }
    return hits;
  }

 private:
  static constexpr int most_legs = 6;

  // The patterns are laid out on the floor, so they have the same size however high a lamp hangs.
  HWY_INLINE Wide2 on_floor(const Wide3& point, const Wide3& toward) const {
    return mul_add(Wide2{toward.x, toward.z}, (water_.low.y - point.y) / max(toward.y, 0.1F), {point.x, point.z});
  }

  // Infinite for one that does not enter.
  HWY_INLINE Wide distance_in(const Rays& rays) const {
    const Wide2 ends = span(water_, rays.origin, inverse_of(rays.direction));
    return choose((ends.x >= 0) & (ends.x < ends.y), ends.x, infinity);
  }

  // Of the side that each point is on, pointing out. The surface's has its ripples.
  Wide3 outward_at(const Wide3& point, Lanes lanes) const {
    const Wide3 offset = point - water_.center();
    const Wide3 beyond = abs(offset) - 0.5F * water_.size();
    const Lanes ends = beyond.x >= max(beyond.y, beyond.z);
    const Lanes level = (beyond.y >= beyond.z).without(ends);
    const Wide3 side(only(ends, with_sign(1, offset.x)), only(level, with_sign(1, offset.y)),
                     only(~(ends | level), with_sign(1, offset.z)));
    const Lanes top = lanes & (side.y > 0);
    if (!top) return side;
    const Wide2 at{point.x, point.z};
    const Wide2 slope = mul_add(slope_of(waves_[0], at), 0.6F, slope_of(waves_[1], at));
    return choose(top, tilted_up({steepness_ * slope.x, steepness_ * slope.y}), side);
  }

  HWY_INLINE void set_out(Rays& rays, Lanes lanes, const Wide3& point, const Wide3& direction) const {
    rays.origin = choose(lanes, min(max(point, just_within_.low), just_within_.high), rays.origin);
    rays.direction = choose(lanes, direction, rays.direction);
  }

  // Each takes rays that have come to the end of their reach, and starts their next legs. The second returns those
  // that have one.
  void enter(Rays& rays, Lanes lanes, Passage& passage) const {
    const Wide3 point = rays.at(rays.reach);
    const Parting parting = meet_water(rays.direction, -outward_at(point, lanes), all_lanes);
    passage.veil = passage.veil.then(Veil{Wide3(1 - parting.mirror), sky_ * parting.mirror}.in(lanes));
    set_out(rays, lanes, point, parting.bent);
  }

  Lanes rebound(Rays& rays, Lanes lanes, Passage& passage) const {
    const Wide3 point = rays.at(rays.reach);
    const Wide3 outward = outward_at(point, lanes);
    const Lanes backed = lanes & (min(outward.y, outward.z) <= -1);
    const Wide height = (point.y - water_.low.y) * (1 / water_.size().y);
    passage.veil = passage.veil.then(Veil{zeros, backing_ * mul_add(0.75F * height, height, 0.25F)}.in(backed));
    lanes = lanes.without(backed);
    if (!lanes) return lanes;
    const Parting parting = meet_water(rays.direction, outward, {});
    // Ripples that lean toward the eye show the bright water under the lamps.
    const Lanes top = lanes & (outward.y > 0);
    const Wide lean = mul_add(outward.x, rays.direction.x, outward.z * rays.direction.z) * (1 / (steepness_ + 1e-6F));
    const Wide3 bright = glm::mix(tint_, ambient_, 0.4F) * mul_add(square(smoothstep(-0.8F, 3, lean)), 1.6F, 0.1F);
    // A faint image fades out before it is dropped, so that it has no edge.
    const Wide followed = smoothstep(0.03F, 0.12F, parting.mirror);
    passage.veil = passage.veil.then(
        Veil{Wide3(parting.mirror * followed), mul_add(sky_, 1 - parting.mirror, only(top, bright))}.in(lanes));
    passage.mirrored = passage.mirrored | lanes;
    // One that skims the ripples goes on to meet the next.
    const Wide3& way = parting.mirrored;
    set_out(rays, lanes, point, choose(top, normalize({way.x, -max(abs(way.y), 0.002F), way.z}), way));
    return lanes & (followed > 0);
  }

  Box water_;
  Box just_within_;
  Vec3 absorption_;
  float haze_;
  Rgb tint_;
  Rgb ambient_;
  Rgb backing_;
  Rgb sky_;
  float steepness_;
  float caustics_;
  Rgb beam_color_;
  // For the net, and for the rays.
  std::array<Waves, 2> waves_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
