#if defined(THRONG_RENDER_PATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_PATH_INL_H
#undef THRONG_RENDER_PATH_INL_H
#else
#define THRONG_RENDER_PATH_INL_H
#endif

#include "render/wide/light-inl.h"
#include "render/wide/skin-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// Plain path tracing: the reference quality, and the bounced light in the probes.
struct PathTracer {
  const Cast& cast;
  const Light& light;
  // The probes blur markings, far caustics and the sun's glints, which would otherwise make them flicker.
  // The blur is a share of the body's length.
  float blur = 0;
  float least_roughness = 0;

  static PathTracer for_probes(const Cast& cast, const Light& light) { return {cast, light, 0.005F, 0.42F}; }

  // The radiance that leaves some hits toward the rays' origins, by way of at most `surfaces` surfaces, these
  // included. The sun on these is multiplied by `sun`.
  Wide3 leaving(Rays rays, Hits hits, int surfaces, Samplers samplers, Wide sun = 1) const {
    Wide3 sum = zeros;
    Wide3 share = ones;
    for (Lanes lanes = hits.lanes; surfaces > 0 && lanes; --surfaces) {
      const Bodies bodies(cast, hits, lanes);
      Surface surface = surface_of(cast, bodies, rays, blur * bodies.length);
      const Scattered next = scatter(surface, samplers.next());
      surface.lobe.roughen_to(least_roughness);
      Wide3 own = surface.glow + direct(surface, rays, lanes, samplers, sun);
      if (surface.milkiness > 0) own = mul_add(light.full_light(surface.position.y), surface.milkiness, own);
      sun = 1;

      rays = rays_from(next.origin, rays.time, next.direction);
      // With no water on the way, the last ray has only to learn whether the sky is open.
      if (surfaces == 1 && !light.water()) {
        const Lanes open = lanes.without(each_blocked(cast.tracer(), rays, lanes));
        return sum + only(lanes, share * (own + only(open, next.share * light.backdrop(rays, open).radiance)));
      }
      hits = each_nearest(cast.tracer(), rays, lanes);
      light.clip(rays, hits);
      const Lanes open = lanes.without(hits.lanes);
      const Light::Backdrop end = open ? light.backdrop(rays, open) : Light::Backdrop{zeros, 0};
      const Veil veil = light.veil(rays, lanes, choose(open, end.distance, hits.distance));
      sum += only(lanes, share * (own + next.share * veil.over(only(open, end.radiance))));
      share *= next.share * veil.kept;
      lanes = hits.lanes & (largest(share) > 0);
    }
    return sum;
  }

  // The same, after the water on the way.
  Wide3 arriving(const Rays& rays, const Hits& hits, int surfaces, const Samplers& samplers,
                 const Wide& sun = 1) const {
    return only(hits.lanes,
                light.veil(rays, hits.lanes, hits.distance).over(leaving(rays, hits, surfaces, samplers, sun)));
  }

 private:
  struct Scattered {
    Wide3 origin;
    Wide3 direction;
    Wide3 share;
  };

  static Scattered scatter(const Surface& surface, const Wide2& even) {
    const Wide all = luminance(surface.mirror + surface.through + surface.matte) + 1e-30F;
    const Wide chance = luminance(surface.mirror) / all;
    const Wide passed = luminance(surface.through) / all;
    const Lanes through = even.x < chance + passed;
    const Wide from = chance + only(~through, passed);
    const Wide width = choose(through, passed, 1 - from);
    const Wide3 direction =
        basis_along(surface.normal).out(cosine_weighted({saturate((even.x - from) / width), even.y}));
    const Scattered diffuse{choose(through, surface.behind, surface.position), choose(through, -direction, direction),
                            choose(through, surface.through, surface.matte) / width};
    const Lanes mirrored = even.x < chance;
    if (!mirrored) return diffuse;
    const Lobe::Draw draw = surface.lobe.draw({even.x / chance, even.y});
    return {choose(mirrored, surface.position, diffuse.origin), choose(mirrored, draw.direction, diffuse.direction),
            choose(mirrored, surface.mirror * (draw.share / chance), diffuse.share)};
  }

  // What the sun and the lamps give. Of several sources it traces one, chosen by how much each would give.
  Wide3 direct(const Surface& surface, const Rays& from, Lanes lanes, Samplers& samplers, const Wide& sun) const {
    if (light.sources() == 0) return zeros;
    const Wide sharp = blur > 0 ? only(lanes, smoothstep(0.15F, 0.05F, length(surface.position - from.origin))) : 1;
    const Lanes wet = light.under_water(surface.position, lanes);
    const Wide2 disc = in_disc(samplers.next());
    Wide lot = light.sources() > 1 ? samplers.next().x : 0;
    Rays rays = rays_from(zeros, from.time, world_up);
    Wide3 chosen = zeros;
    Wide total = 0;
    for (size_t source = 0; source < light.sources(); ++source) {
      const Light::Aim aim = light.aim(source, surface.position, wet);
      const Wide3 toward = aim.toward(disc);
      Wide3 given = surface.response(toward) * (light.is_sun(source) ? sun : 1);
      const Lanes lit = lanes & (aim.share * largest(given) > 0);
      if (!lit) continue;
      given *= light.irradiance(source, aim, surface.position, wet, sharp);
      const Wide weight = luminance(given) + 1e-30F;
      total += only(lit, weight);
      const Wide chance = weight / total;
      const Lanes taken = lit & (lot < chance);
      lot = choose(lit, min(choose(taken, lot / chance, (lot - chance) / (1 - chance)), 0.9999F), lot);
      rays.direction = choose(taken, toward, rays.direction);
      rays.reach = choose(taken, aim.distance, rays.reach);
      chosen = choose(taken, given / weight, chosen);
    }
    rays.origin = surface.start_toward(rays.direction);
    return only(~each_blocked(cast.tracer(), rays, total > 0), chosen * total);
  }
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
