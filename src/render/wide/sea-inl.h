#if defined(THRONG_RENDER_SEA_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_SEA_INL_H
#undef THRONG_RENDER_SEA_INL_H
#else
#define THRONG_RENDER_SEA_INL_H
#endif

#include "render/wide/rays-inl.h"
#include "render/wide/waves-inl.h"
#include "stage/swell.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// The shape of the water's surface at one moment: a swell that lifts it, and three sizes of wave that only tilt it.
class Sea {
 public:
  Sea(const stage::Water& water, double time)
      : level_(water.surface),
        steepness_(0.14F * water.ripples),
        swell_(water, time),
        waves_(Waves::pair({{{.span = 3.1F, .tempo = 0.45F, .focus = 0.016F, .blur = 1},
                             {.span = 17, .tempo = 0.16F, .focus = 0.015F, .blur = 3}}},
                           1, time)) {}

  float level() const { return level_; }
  HWY_INLINE Lanes in_air(const Wide3& point, Lanes lanes) const {
    const Wide above = point.y - level_;
    const Lanes near = lanes & (abs(above) <= swell_.reach());
    return lanes & (above > (near ? only(near, height(point)) : 0));
  }

  // From either side. Infinite for a ray that leads away.
  HWY_INLINE Wide distance_to_level(const Rays& rays, Lanes from_air) const {
    const Lanes nearing = choose(from_air, -rays.direction.y, rays.direction.y) > 1e-6F;
    return choose(nearing, max(0, (level_ - rays.origin.y) / rays.direction.y), infinity);
  }

  // Each round finds the height where the last one landed. That does not settle for a ray that skims the waves, so
  // for those the sea is flat, at its height near the eye.
  Wide distance_to_swell(const Rays& rays, Lanes from_air) const {
    Wide distance = distance_to_level(rays, from_air);
    const Lanes nearing = distance < infinity;
    if (!nearing || swell_.reach() == 0) return distance;
    const Wide nearness = smoothstep(3 * swell_.reach(), swell_.reach(), abs(rays.origin.y - level_));
    const Wide flat = nearness > 0 ? nearness * height(rays.origin) : 0;
    const Wide steep = smoothstep(0.03F, 0.25F, abs(rays.direction.y));
    for (int round = 0; round < 2; ++round) {
      const Wide lift = choose(steep > 0, mix(flat, height(rays.at(min(distance, 1e5F))), steep), flat);
      distance = max(0, (level_ + lift - rays.origin.y) / rays.direction.y);
    }
    return choose(nearing, distance, infinity);
  }

  // Waves that are too small to make out from that distance are smoothed away.
  Wide2 slope(const Wide3& point, const Wide& distance) const {
    const Wide2 at{point.x, point.z};
    Wide2 sum = mul_add(swell_slope(point), smoothstep(3000, 300, distance), {0, 0});
    sum = mul_add(slope_of(waves_[1], at), 1.05F * steepness_ * smoothstep(900, 90, distance), sum);
    sum = mul_add(slope_of(waves_[0], at), 0.75F * steepness_ * smoothstep(160, 16, distance), sum);
    // The finest layer is turned, so that the patches' repeats never line up.
    return mul_add(slope_of(waves_[0], {2.3F * at.x + 1.3F * at.y, 2.3F * at.y - 1.3F * at.x}),
                   0.55F * steepness_ * smoothstep(60, 6, distance), sum);
  }
  // Of each part of it.
  float slope_deviation() const { return 1.42F * steepness_; }

  // The sun's light where it has come in at a point, with a mean of one: in a fine net, and in shafts.
  HWY_INLINE Wide net(const Wide2& entry) const { return light_of(waves_[0], entry); }
  HWY_INLINE Wide shafts(const Wide2& entry) const { return light_of(waves_[1], entry); }

 private:
  HWY_NOINLINE Wide height(const Wide3& point) const {
    return each_lane(point, [this](Vec3 at) { return swell_.at({at.x, at.z}).x; });
  }
  HWY_NOINLINE HWY_FLATTEN Wide2 swell_slope(const Wide3& point) const {
    std::array values{tamed(point.x), tamed(point.z)};
    for (size_t lane = 0; lane < packet_size; ++lane) {
      const Vec3 swell = swell_.at({values[0][lane], values[1][lane]});
      values[0][lane] = swell.y;
      values[1][lane] = swell.z;
    }
    return {Wide(values[0]), Wide(values[1])};
  }

  float level_;
  float steepness_;
  stage::Swell swell_;
  // The ripples, and the chop.
  std::array<Waves, 2> waves_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
