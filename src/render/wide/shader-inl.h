#if defined(THRONG_RENDER_SHADER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_SHADER_INL_H
#undef THRONG_RENDER_SHADER_INL_H
#else
#define THRONG_RENDER_SHADER_INL_H
#endif

#include "render/eye.h"
#include "render/soft_probes.h"
#include "render/wide/crowd_probes-inl.h"
#include "render/wide/direct-inl.h"
#include "render/wide/scenery_probes-inl.h"
#include "render/wide/window-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// Shading for draft and final: the sun and lamps are traced, and soft light is read from probes.
class Shader {
 public:
  struct Work {
    SceneryProbes::Recent& recent;
    // The number that each of the rays' pixels has.
    int samples;
    // The number of reflections so far, and of sheer surfaces.
    int depth = 0;
    int layers = 0;
    // Whether the rays come straight from the camera.
    bool direct = true;
  };

  Shader(const Sitting& sitting, const Light& light, const Shafts* shafts)
      : cast_(sitting.cast),
        light_(light),
        acuity_(sitting.acuity),
        bounces_(sitting.settings.bounces),
        clear_(sitting.settings.clear()),
        mattes_(sitting.tally.has_mattes()),
        gathers_(!sitting.effort.hasty()),
        direct_(cast_, light, acuity_, sitting.effort, shafts),
        // The sky is mapped at one height under water: that of the eye, unless it is near the surface or above it.
        ambience_(light, std::min(acuity_.eye.y, light.level().value_or(infinity) - 1.5F), sitting),
        paths_(cast_, light, ambience_.sky, bounces_),
        scenery_(paths_, acuity_, sitting.effort),
        soft_(paths_, sitting.snapshot.camera, acuity_, sitting.effort) {
    if (gathers_) crowd_.emplace(paths_, light, ambience_.sky, acuity_, bounces_, sitting.effort);
    // A preview shows nothing through the surface.
    if (const std::optional<float> level = light.level();
        level && (gathers_ || !light.water() || acuity_.eye.y > *level - 1))
      air_.emplace(light, *level + 1, sitting);
  }

  const DirectLight& direct() const { return direct_; }

  Shades shade(const Work& work, Rays rays, const Chances& chances, Lanes lanes) const {
    Passage passage = Passage::none();
    Hits hits = work.direct ? light_.look(cast_.tracer(), rays, lanes, passage) : nearest(cast_.tracer(), rays, lanes);
    // A leg starts on the surface, on either side of it.
    if (!work.direct && work.depth > 0) light_.clip(rays, hits);
    Shades shades{zeros, zeros, hits.distance, passage.depth, 1, hits.body, 0, 0, 0, hits.lanes, {}, {}};
    if (const Lanes open = lanes.without(hits.lanes)) add_backdrop(work, rays, chances, open, shades);
    if (hits.lanes && work.depth <= std::min(bounces_, deepest_reflection))
      add_bodies(work, rays, chances, hits, passage.mirrored, shades);
    if (work.direct && light_.glass()) shades.pass_through(passage.veil);
    return shades;
  }

 private:
  static constexpr int deepest_reflection = 4;

  // The open sky on one side of the water's surface.
  struct Ambience {
    // Under water, the window is kept apart from the rest.
    struct Mirror {
      SkyMap sky;
      std::optional<Window> window;
    };

    Ambience(const Light& light, float at, const Sitting& sitting)
        : height(at), sky(light, at), matte(sky.for_matte()) {
      const bool hasty = sitting.effort.hasty();
      SkyMap rest = sky;
      const bool wet = !hasty && light.water() && at < light.water()->sea().level();
      const SkyMap window = wet ? rest.take_window() : SkyMap();
      for (const stage::Batch& batch : sitting.snapshot.batches) {
        const float roughness = hasty ? 0.45F : batch.material.roughness;
        if (batch.material.mirror > 0 && !by_roughness.contains(roughness))
          by_roughness[roughness] = {rest.for_mirror(roughness),
                                     wet ? std::optional(Window(window, roughness)) : std::nullopt};
        mirrors.push_back(batch.material.mirror > 0 ? &by_roughness[roughness] : nullptr);
      }
    }

    float height;
    SkyMap sky;
    SkyMap matte;
    std::map<float, Mirror> by_roughness;
    // By batch.
    std::vector<const Mirror*> mirrors;
  };

  void add_backdrop(const Work& work, const Rays& rays, const Chances& chances, Lanes lanes, Shades& shades) const {
    if (!work.direct || !light_.water()) {
      const Light::Backdrop end =
          work.direct ? Light::Backdrop{light_.seen(rays.direction), infinity} : light_.backdrop(rays, lanes);
      shades.radiance = only(lanes, end.radiance);
      shades.distance = choose(lanes, end.distance, shades.distance);
      return;
    }
    const Water& water = *light_.water();
    const Crossing crossing = water.cross(rays, lanes, true);
    shades.radiance = only(lanes, crossing.open());
    shades.distance = choose(lanes, crossing.distance, shades.distance);
    for (size_t leg = 0; leg < crossing.legs.size() && gathers_; ++leg) {
      const Rays onward = water.along(crossing, leg, rays.time);
      // Most find nothing, which is quicker to learn this way.
      const Lanes showing = blocked(cast_.tracer(), onward, lanes & crossing.carries(leg));
      if (!showing) continue;
      const Shades seen = shade({work.recent, work.samples, 0, 0, false}, onward, chances, showing);
      shades.radiance += only(seen.solid, water.added_by(crossing, leg, seen.radiance, seen.distance));
    }
  }

  void add_bodies(const Work& work, const Rays& rays, const Chances& chances, const Hits& hits, Lanes mirrored,
                  Shades& shades) const {
    const Bodies bodies(cast_, hits, hits.lanes);
    // The width, in pixels, over which one ray averages the markings.
    Wide sharpness = !work.direct ? 1 : work.samples > 1 ? 0.35F : 0.7F;
    if (work.samples >= 16) sharpness *= choose(bodies.that_are(trait::fine), 0.6F, Wide(1));
    const Surface surface = surface_of(cast_, bodies, rays, sharpness * footprint_at(acuity_, rays.at(hits.distance)));
    const Lanes wet = light_.under_water(surface.position, hits.lanes);
    const Lanes traced = gathers_ ? surface.mirrors & bodies.that_are(trait::traces_mirror) : Lanes();
    shades.traits = bodies.traits;
    shades.radiance =
        choose(hits.lanes, soft_light(work, bodies, surface, wet, surface.mirrors.without(traced)), shades.radiance);
    direct_.add({bodies, surface, chances, rays.time, wet, work.samples}, shades);
    if (traced) add_reflections(work, surface, rays.time, chances, traced, shades);
    if (const Lanes sheer = surface.clear > 0.002F; sheer && work.direct && work.layers < most_sheer_layers)
      add_beyond(work, past(rays, hits), chances, only(sheer, surface.clear), mirrored, shades);
  }

  HWY_INLINE static SoftLight of_soft(const Wide4& light) { return {light.w, light.xyz, light.w}; }

  SoftLight all_round(const Work& work, const CrowdProbes::Places& places, const Side& side, Lanes lanes) const {
    const Bodies& bodies = places.bodies;
    if (!gathers_) return {choose(bodies.that_are(trait::of(Role::crowd)), 0.7F, Wide(1)), zeros, 1};
    SoftLight light{1, zeros, 1};
    if (const Lanes some = lanes & places.lanes) light.take(some, crowd_->all_round(places, side, some));
    if (const Lanes some = lanes & bodies.that_are(trait::of(Role::scenery)) & (largest(side.matte) > 0))
      light.take(some, scenery_.all_round(bodies, side, some, work.samples, work.recent));
    if (const Lanes some = lanes & bodies.that_are(trait::of(Role::soft)))
      light.take(some, of_soft(fetch(some, [&](size_t lane) {
                   return quad(soft_.all_round(bodies.hits[lane], side.normal[lane], side.back.has(lane)));
                 })));
    return light;
  }

  struct Prospect {
    const SoftLight& light;
    // Of the lobe.
    const Wide3& middle;
    const Wide3& daylight;
    const Wide& overhead;
  };

  HWY_INLINE void add_mirrored(const Ambience& ambience, const Bodies& bodies, const Surface& surface,
                               const Prospect& prospect, Lanes left, Wide3& sum) const {
    const auto mirror_of = [&](size_t lane) { return ambience.mirrors[bodies.actors[lane]->batch]; };
    while (left) {
      const Ambience::Mirror& mirror = *mirror_of(*left);
      Lanes alike;
      for (const Lanes batch : Groups(bodies.batch, left))
        alike = alike | (mirror_of(*batch) == &mirror ? batch : Lanes());
      left = left.without(alike);
      Wide3 seen = prospect.light.with(mirror.sky.at(prospect.middle, alike) * prospect.daylight);
      if (mirror.window)
        seen += mirror.window->at(surface.lobe, alike) *
                light_.water()->window_fade(surface.position.y, ambience.height) * prospect.overhead;
      sum += only(alike, surface.mirror * seen);
    }
  }

  // `glossy` are those that take what they mirror from the probes.
  Wide3 soft_light(const Work& work, const Bodies& bodies, const Surface& surface, Lanes wet, Lanes glossy) const {
    const Lanes carrying = gathers_ ? bodies.that_are(trait::carries_probes) : Lanes();
    CrowdProbes::Places places(bodies);
    if (carrying) crowd_->find(places, surface.own_point, carrying);
    const SoftLight front =
        all_round(work, places,
                  {surface.position, surface.normal, surface.smooth, surface.matte, surface.own_point, surface.back},
                  bodies.lanes);
    SoftLight behind = front;
    if (surface.thin)
      behind = all_round(
          work, places,
          {surface.behind, -surface.normal, -surface.smooth, surface.through, surface.own_point, ~surface.back},
          surface.thin);
    SoftLight mirrored = front;
    const Wide3 middle = glossy ? surface.lobe.middle() : zeros;
    if (const Lanes some = glossy & carrying) mirrored.take(some, crowd_->toward(places, surface, middle, some));
    if (const Lanes some = gathers_ ? glossy & bodies.that_are(trait::fleshy) : Lanes())
      mirrored.take(some, of_soft(fetch(some, [&](size_t lane) { return quad(soft_.in_coat(bodies.hits[lane])); })));

    Wide3 sum = surface.glow;
    const Lanes dry = air_ ? bodies.lanes.without(wet) : Lanes();
    for (const Lanes lanes : {bodies.lanes.without(dry), dry}) {
      if (!lanes) continue;
      const Ambience& ambience = lanes == dry ? *air_ : ambience_;
      const Wide3 daylight = light_.daylight(surface.position.y, ambience.height);
      sum += only(lanes, surface.matte * front.with(ambience.matte.at(surface.normal, lanes) * daylight));
      if (const Lanes thin = lanes & surface.thin)
        sum += only(thin, surface.through * behind.with(ambience.matte.at(-surface.normal, thin) * daylight));
      add_mirrored(ambience, bodies, surface, {mirrored, middle, daylight, front.overhead}, lanes & glossy, sum);
    }
    return surface.milkiness > 0 ? mul_add(light_.full_light(surface.position.y), surface.milkiness, sum) : sum;
  }

  void add_reflections(const Work& work, const Surface& surface, const Wide& time, const Chances& used, Lanes lanes,
                       Shades& shades) const {
    const Lobe::Draw draw = surface.lobe.draw(used.mirror);
    const Rays rays = rays_from(surface.position, time, draw.direction);
    const Chances chances{used.source, {fraction(5 * used.mirror.y + 0.37F), fraction(3 * used.mirror.x + 0.37F)}, 0};
    const Shades seen = shade({work.recent, work.samples, work.depth + 1, 0, false}, rays, chances, lanes);
    shades.radiance +=
        only(lanes, surface.mirror * draw.share * light_.veil(rays, lanes, seen.distance).over(seen.radiance));
    shades.noisy = lanes;
  }

  // What shows through sheer surfaces.
  void add_beyond(const Work& work, const Rays& onward, const Chances& chances, const Wide& clear, Lanes mirrored,
                  Shades& shades) const {
    const Lanes lanes = clear > 0;
    Shades beyond = shade({work.recent, work.samples, work.depth, work.layers + 1}, onward, chances, lanes);
    beyond.pass_through(light_.veil(onward, lanes, beyond.distance));
    const Lanes shown = clear_ ? beyond.solid : lanes;
    shades.radiance = shades.radiance * (1 - clear) + only(shown, beyond.radiance * clear);
    shades.water += only(shown, beyond.water * clear);
    shades.cover = 1 - clear + only(shown, beyond.cover * clear);
    shades.depth += only(lanes.without(mirrored), beyond.depth * clear);
    shades.seen = shades.seen | beyond.seen;
    shades.hidden = shades.hidden | beyond.hidden;
    shades.noisy = shades.noisy | beyond.noisy;
    if (!mattes_) return;
    Packet<float> left = stored(clear);
    for (const Glimpse& glimpse : beyond.glimpses) {
      shades.glimpses.push_back({glimpse.lane, glimpse.body, glimpse.share * clear[glimpse.lane]});
      left[glimpse.lane] -= shades.glimpses.back().share;
    }
    for (const size_t lane : lanes)
      shades.glimpses.push_back({lane, static_cast<uint32_t>(beyond.body[lane]), left[lane]});
  }

  const Cast& cast_;
  const Light& light_;
  Acuity acuity_;
  int bounces_;
  bool clear_;
  bool mattes_;
  // Whether there are probes. If not, everything sees the open sky.
  bool gathers_;
  DirectLight direct_;
  // Under the water, if there is any; and over it.
  Ambience ambience_;
  std::optional<Ambience> air_;
  Paths paths_;
  std::optional<CrowdProbes> crowd_;
  SceneryProbes scenery_;
  SoftProbes soft_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
