#include "render/path.h"

namespace throng::render {
namespace {

struct Scattered {
  Vec3 origin;
  Vec3 direction;
  Rgb share;
};

Scattered scatter(const Surface& surface, Vec2 even) {
  const float mirrored = luminance(surface.mirror);
  const float passed = luminance(surface.through);
  const float all = mirrored + passed + luminance(surface.matte) + 1e-30F;
  const float chance = mirrored / all;
  if (even.x < chance) {
    const Lobe::Draw draw = surface.lobe.draw({even.x / chance, even.y});
    return {surface.position, draw.direction, surface.mirror * (draw.share / chance)};
  }
  const bool through = even.x < chance + passed / all;
  const float from = through ? chance : chance + passed / all;
  const float width = through ? passed / all : 1 - from;
  const Vec3 direction =
      basis_along(surface.normal) * cosine_weighted({std::min((even.x - from) / width, 1.0F), even.y});
  if (through) return {surface.behind, -direction, surface.through / width};
  return {surface.position, direction, surface.matte / width};
}

}  // namespace

// Of several sources it traces one, chosen by how much each would give.
Rgb PathTracer::direct(const Surface& surface, const Ray& from, Sampler& sampler, float sun) const {
  const float sharp = blur > 0 ? smoothstep(0.15F, 0.05F, glm::length(surface.position - from.origin)) : 1;
  const bool wet = light.under_water(surface.position);
  const Vec2 disc = in_unit_disc(sampler.next());
  float lot = light.sources() > 1 ? sampler.next().x : 0;
  Ray ray{};
  Rgb chosen(0);
  float total = 0;
  for (size_t source = 0; source < light.sources(); ++source) {
    const Light::Aim aim = light.aim(source, surface.position, wet);
    const Vec3 toward = aim.toward(disc);
    Rgb given = aim.share > 0 ? surface.response(toward) * (light.is_sun(source) ? sun : 1) : Rgb(0);
    if (largest(given) == 0) continue;
    given *= light.irradiance(source, aim, surface.position, wet, sharp);
    const float weight = luminance(given) + 1e-30F;
    const float chance = weight / (total += weight);
    const bool taken = lot < chance;
    lot = std::min(taken ? lot / chance : (lot - chance) / (1 - chance), 0.9999F);
    if (!taken) continue;
    ray = {surface.start_toward(toward), from.time, toward, aim.distance};
    chosen = given / weight;
  }
  return total > 0 && !cast.tracer().blocked(ray) ? chosen * total : Rgb(0);
}

Rgb PathTracer::leaving(Ray ray, Hit hit, int surfaces, Sampler& sampler, float first_sun) const {
  Rgb sum(0);
  Rgb share(1);
  for (; surfaces > 0 && largest(share) > 0; --surfaces) {
    Surface surface = cast.surface(ray, hit, blur * cast.actors()[hit.body].length());
    const Scattered next = scatter(surface, sampler.next());
    if (surface.mirrors()) surface.lobe.roughen_to(least_roughness);
    sum += share * surface.glow;
    if (surface.milkiness > 0) sum += share * surface.milkiness * light.full_light(surface.position.y);
    if (light.sources() > 0) sum += share * direct(surface, ray, sampler, std::exchange(first_sun, 1));

    ray = {next.origin, ray.time, next.direction};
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
  if (!light.water()) return light.seen(ray);
  const Crossing crossing = light.water()->cross(ray, true);
  Rgb radiance = crossing.open();
  for (size_t index = 0; index < crossing.legs.size(); ++index) {
    const Crossing::Leg& leg = crossing.legs[index];
    if (const Hit hit = crossing.carries(index) ? cast.tracer().nearest(leg.ray) : Hit{})
      radiance += light.water()->added_by(leg, leaving(leg.ray, hit, bounces + 1, sampler), hit.distance);
  }
  return {radiance, crossing.distance};
}

PathTracer::Seen PathTracer::seen(const Ray& ray, const Hit& hit, int bounces, Sampler& sampler) const {
  const Vec2 even = light.water() ? sampler.next() : Vec2(0);
  const Light::Backdrop end =
      hit ? Light::Backdrop{leaving(ray, hit, bounces + 1, sampler), hit.distance} : beyond(ray, bounces, sampler);
  if (hit && light.hazy()) return {end.radiance, light.haze(ray, hit.distance)};
  if (!light.water() || !light.under_water(ray.origin)) return {end.radiance, {}};

  const Water& water = *light.water();
  const float falloff = water.shaft_falloff(ray.direction);
  const float weight = -std::expm1(-falloff * std::min(end.distance, water.shaft_reach()));
  const Vec3 point = ray.at(-std::log1p(-even.x * weight) / falloff);
  const bool dark = cast.tracer().blocked({point, ray.time, light.toward_sun(true)});
  return {end.radiance, light.veil(ray, end.distance, dark ? 0 : water.shaft(point))};
}

}  // namespace throng::render
