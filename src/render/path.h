#pragma once

#include "render/cast.h"
#include "render/light.h"

namespace throng::render {

// Plain path tracing: the reference quality, and the bounced light in the probes.
struct PathTracer {
  const Cast& cast;
  const Light& light;
  // The probes blur markings, far caustics and the sun's glints, which would otherwise make them flicker.
  // The blur is a share of the body's length.
  float blur = 0;
  float least_roughness = 0;

  // The radiance that leaves a hit toward the ray's origin, by way of at most `surfaces` surfaces, this one included.
  // The sun on this one is multiplied by `first_sun`.
  Rgb leaving(Ray ray, Hit hit, int surfaces, Sampler& sampler, float first_sun = 1) const;

  // What the sun, multiplied by `sun`, and the lamps give a surface.
  Rgb direct(const Surface& surface, const Ray& from, Sampler& sampler, float sun) const;

  // As leaving(), after the water on the way.
  Rgb arriving(const Ray& ray, const Hit& hit, int surfaces, Sampler& sampler, float first_sun = 1) const {
    return light.veil(ray, hit.distance).over(leaving(ray, hit, surfaces, sampler, first_sun));
  }

  // What a camera ray ends on if it hits no body: bodies may still show in the surface, or through it.
  Light::Backdrop beyond(const Ray& ray, int bounces, Sampler& sampler) const;
  // All that a camera ray sees: a surface or the sky, through haze or the water and its shafts.
  struct Seen {
    Rgb radiance;
    Veil veil;
  };
  Seen seen(const Ray& ray, const Hit& hit, int bounces, Sampler& sampler) const;

  static PathTracer for_probes(const Cast& cast, const Light& light) { return {cast, light, 0.005F, 0.42F}; }
};

}  // namespace throng::render
