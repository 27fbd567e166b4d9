#if defined(THRONG_RENDER_DIRECT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_DIRECT_INL_H
#undef THRONG_RENDER_DIRECT_INL_H
#else
#define THRONG_RENDER_DIRECT_INL_H
#endif

#include "render/wide/samples-inl.h"
#include "render/wide/shafts-inl.h"
#include "render/wide/skin-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// The sun and the lamps, for draft and final. Each ray has one shadow ray for each, and one in a penumbra more.
class DirectLight {
 public:
  struct Work {
    const Bodies& bodies;
    const Surface& surface;
    const Chances& chances;
    const Wide& time;
    Lanes wet;
    // The number that each of their pixels has.
    int samples;
  };

  // In haste, a crowd under water takes its shadows from the shafts, if there are any.
  DirectLight(const Cast& cast, const Light& light, const Acuity& acuity, const Effort& effort, const Shafts* shafts)
      : cast_(cast),
        light_(light),
        crowd_shadows_(effort.hasty() ? shafts : nullptr),
        per_white_(1 / light.white(acuity.eye.y)[0]) {
    for (int index = 0; index < effort.penumbra_rays; ++index) {
      const auto order = static_cast<uint32_t>(index);
      disc_.push_back(in_unit_disc(Sampler(0, order).next()));
      turns_.push_back(on_circle(unit_float(reverse_bits(order))));
    }
  }

  bool has_penumbras() const {
    const float widest = light_.widest_source();
    const int32_t showing = (widest > 0 ? trait::broad : 0) | (widest > least_on_giant ? trait::of(Role::giant) : 0);
    return std::ranges::any_of(cast_.actors(), [&](const Actor& actor) { return actor.is(showing); });
  }

  HWY_INLINE void add(const Work& work, Shades& shades) const {
    for (size_t source = 0; source < light_.sources(); ++source) add_source(work, source, shades);
  }

 private:
  // On a small body a penumbra is too narrow to show grain, and on a large animal only a wider source makes one.
  static constexpr float least_on_giant = 0.015F;

  void add_source(const Work& work, size_t source, Shades& shades) const {
    const Bodies& bodies = work.bodies;
    const Surface& surface = work.surface;
    const Light::Aim aim = light_.aim(source, surface.position, work.wet);
    Lanes lanes = bodies.lanes & (aim.share > 0);
    if (!lanes) return;
    const Lanes soft = lanes & ((bodies.that_are(trait::broad) & (aim.radius > 0)) |
                                (bodies.that_are(trait::of(Role::giant)) & (aim.radius > least_on_giant)));
    Wide3 response = surface.response(aim.basis.z);
    // A wide source may be setting behind the surface, and is wider than a glint.
    if (const Lanes spread = soft & (surface.mirrors | (abs(dot(surface.normal, aim.basis.z)) < aim.radius))) {
      Wide3 sum = zeros;
      for (const Vec2 point : {Vec2(0.707F, 0), Vec2(-0.354F, 0.612F), Vec2(-0.354F, -0.612F)})
        sum += surface.response(aim.toward({point.x, point.y}));
      response = choose(spread, sum * (1 / 3.0F), response);
    }
    lanes = lanes & (largest(response) > 0);
    if (!lanes) return;
    const Wide3 irradiance = light_.irradiance(source, aim, surface.position, work.wet, 1);
    const Wide3 light = irradiance * response;
    if (crowd_shadows_ != nullptr && light_.is_sun(source)) {
      const Lanes crowd = lanes & work.wet & bodies.that_are(trait::of(Role::crowd));
      shades.radiance += only(crowd, light * crowd_shadows_->sunlit(surface.position));
      lanes = lanes.without(crowd);
    }
    const int32_t bit = 1 << source;
    const Lanes doubtful = lanes & soft & any_of(work.chances.doubts, bit);
    if (doubtful) shades.radiance += only(doubtful, irradiance * penumbra(work, aim, doubtful, shades.radiance, light));
    lanes = lanes.without(doubtful);
    const Lanes lit = lanes.without(shadowed(work, aim, aim.toward(work.chances.source), lanes));
    shades.radiance += only(lit, light);
    shades.seen = shades.seen | choose(soft & lit, Whole(bit), 0);
    shades.hidden = shades.hidden | choose(soft & lanes.without(lit), Whole(bit), 0);
  }

  HWY_INLINE Lanes shadowed(const Work& work, const Light::Aim& aim, const Wide3& toward, Lanes lanes) const {
    return blocked(cast_.tracer(), rays_from(work.surface.start_toward(toward), work.time, toward, aim.distance),
                   lanes);
  }

  // The mean response over a source's disc. The starker the shadow, the more rays.
  Wide3 penumbra(const Work& work, const Light::Aim& aim, Lanes lanes, const Wide3& shade, const Wide3& light) const {
    const Wide contrast = sqrt(luminance(shade + light) * per_white_) - sqrt(luminance(shade) * per_white_);
    const Wide rounds = max(1, choose(contrast > 0.25F, 1, choose(contrast > 0.08F, Wide(0.5F), 0.25F)) *
                                   (static_cast<float>(disc_.size()) / static_cast<float>(work.samples)));
    // A pixel's own samples are already spread over the disc.
    const Wide2& own = work.chances.source;
    const Wide gain = work.samples > 1 ? 1 : 1 / sqrt(square(own.x) + square(own.y) + 1e-12F);
    const std::vector<Vec2>& points = work.samples > 1 ? turns_ : disc_;
    Wide3 sum = zeros;
    for (int round = 0; (lanes = lanes & (rounds > round)); ++round) {
      const Wide3 toward = aim.toward(turned({points[round].x * gain, points[round].y * gain}, own));
      sum += only(lanes.without(shadowed(work, aim, toward, lanes)), work.surface.response(toward));
    }
    return sum / rounds;
  }

  const Cast& cast_;
  const Light& light_;
  const Shafts* crowd_shadows_;
  float per_white_;
  // Points of the unit disc, and of its rim. The first half or quarter of them are spread evenly too.
  std::vector<Vec2> disc_;
  std::vector<Vec2> turns_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
