#include "render/path.h"

namespace throng::render {
namespace {

struct Scattered {
  Vec3 direction;
  Rgb share;
};

Scattered scatter(const Surface& surface, Vec2 even) {
  const float mirrored = luminance(surface.mirror);
  const float chance = mirrored > 0 ? mirrored / (mirrored + luminance(surface.matte)) : 0;
  if (even.x < chance) {
    const Lobe::Draw draw = surface.lobe.draw({even.x / chance, even.y});
    return {draw.direction, surface.mirror * (draw.share / chance)};
  }
  const Vec2 rest(std::min((even.x - chance) / (1 - chance), 1.0F), even.y);
  return {basis_along(surface.normal) * cosine_weighted(rest), surface.matte / (1 - chance)};
}

}  // namespace

Rgb PathTracer::leaving(Ray ray, Hit hit, int surfaces, Sampler& sampler, float first_sun) const {
  Rgb sum(0);
  Rgb share(1);
  for (; surfaces > 0 && largest(share) > 0; --surfaces) {
    Surface surface = cast.surface(ray, hit, blur * cast.actors()[hit.body].length());
    const Scattered next = scatter(surface, sampler.next());
    if (surface.mirrors()) surface.lobe.roughen_to(least_roughness);
    if (surface.milkiness > 0) sum += share * surface.milkiness * light.full_light(surface.position.y);
    if (const float sun = std::exchange(first_sun, 1); light.has_sun() && sun > 0) {
      const bool wet = light.under_water(surface.position);
      const Vec3 toward = light.toward_sun(wet, light.has_soft_sun() ? in_unit_disc(sampler.next()) : Vec2(0));
      const Rgb response = surface.response(toward);
      if (largest(response) > 0 && !cast.tracer().blocked({surface.position, ray.time, toward}))
        sum += sun * share * response * light.sunlight(surface.position, wet);
    }

    ray = {surface.position, ray.time, next.direction};
    hit = cast.tracer().nearest(ray);
    light.clip(ray, hit);
    const Light::Backdrop end = hit ? Light::Backdrop{Rgb(0), hit.distance} : light.backdrop(ray);
    const Veil veil = light.veil(ray, end.distance);
    sum += share * next.share * veil.over(end.radiance);
    if (!hit) break;
    share *= next.share * veil.kept;
  }
  return sum;
}

Light::Backdrop PathTracer::beyond(const Ray& ray, int bounces, Sampler& sampler) const {
  if (!light.water()) return light.backdrop(ray);
  const Crossing crossing = light.water()->cross(ray, true);
  Rgb radiance = crossing.open();
  for (size_t index = 0; index < crossing.legs.size(); ++index) {
    const Crossing::Leg& leg = crossing.legs[index];
    if (const Hit hit = crossing.carries(index) ? cast.tracer().nearest(leg.ray) : Hit{})
      radiance += light.water()->added_by(leg, leaving(leg.ray, hit, bounces + 1, sampler), hit.distance);
  }
  return {radiance, crossing.distance};
}

Rgb PathTracer::seen(const Ray& ray, const Hit& hit, int bounces, Sampler& sampler) const {
  const Vec2 even = light.water() ? sampler.next() : Vec2(0);
  const Light::Backdrop end =
      hit ? Light::Backdrop{leaving(ray, hit, bounces + 1, sampler), hit.distance} : beyond(ray, bounces, sampler);
  if (!light.under_water(ray.origin)) return end.radiance;

  const Water& water = *light.water();
  const float falloff = water.shaft_falloff(ray.direction);
  const float weight = -std::expm1(-falloff * std::min(end.distance, water.shaft_reach()));
  const Vec3 point = ray.at(-std::log1p(-even.x * weight) / falloff);
  const bool dark = cast.tracer().blocked({point, ray.time, light.toward_sun(true)});
  return light.veil(ray, end.distance, dark ? 0 : water.shaft(point)).over(end.radiance);
}

}  // namespace throng::render
