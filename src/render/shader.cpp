#include "render/shader.h"

namespace throng::render {
namespace {

// The probes' bins are too coarse for a mirror smoother than this.
constexpr float smoothest_from_probes = 0.2F;
constexpr int deepest_reflection = 4;

}  // namespace

Shader::Shader(const Cast& cast, const Light& light, const stage::Snapshot& snapshot, const Acuity& acuity,
               const Settings& settings, const Effort& effort)
    : cast_(cast),
      light_(light),
      acuity_(acuity),
      bounces_(settings.bounces),
      sky_(light, acuity.eye.y),
      matte_sky_(sky_.for_matte()),
      crowd_(cast, light, sky_, settings.bounces, effort),
      scenery_(cast, light, sky_, acuity, settings.bounces, effort) {
  for (const stage::Batch& batch : snapshot.batches)
    mirror_skies_.push_back(batch.material.mirror > 0 ? sky_.for_mirror(batch.material.roughness) : SkyMap());
}

bool Shader::traces_mirror(const Actor& actor) const {
  return actor.role == Role::scenery || cast_.material(actor).roughness < smoothest_from_probes;
}

Rgb Shader::soft_light(const Hit& hit, const Surface& surface, SceneryProbes::Recent& recent) const {
  const Actor& actor = cast_.actors()[hit.body];
  const Rgb daylight = light_.daylight(surface.position.y, acuity_.eye.y);
  Rgb sum(0);
  if (largest(surface.matte) > 0) {
    SoftLight soft;
    if (actor.role == Role::crowd) soft = crowd_.all_round(hit, surface);
    if (actor.role == Role::scenery) soft = scenery_.all_round(hit, surface, recent);
    sum = surface.matte * soft.with(matte_sky_.at(surface.normal) * daylight);
  }
  if (surface.mirrors() && !traces_mirror(actor)) {
    const Vec3 middle = surface.lobe.middle();
    const Vec2 chart = chart_of(middle);
    const SoftLight soft = actor.role == Role::crowd ? crowd_.toward(hit, middle, chart) : SoftLight{};
    sum += surface.mirror * soft.with(mirror_skies_[actor.batch].at(chart) * daylight);
  }
  return sum;
}

void Shader::shade(const Packet<Ray>& rays, const Packet<Chance>& chances, Lanes lanes, int depth,
                   SceneryProbes::Recent& recent, Packet<Sample>& samples) const {
  Packet<Hit> hits;
  cast_.tracer().nearest(rays, lanes, hits);

  Packet<Ray> sun_rays;
  Packet<Rgb> sunlight;
  Lanes sunward;
  Packet<Ray> reflections;
  Packet<Rgb> reflected_shares;
  Lanes reflected;
  for (size_t lane = 0; lane < packet_size; ++lane) {
    if (!lanes[lane]) continue;
    const Ray& ray = rays[lane];
    const Hit& hit = hits[lane];
    if (!hit) {
      const Light::Backdrop backdrop = light_.backdrop(ray, depth == 0);
      samples[lane] = {backdrop.radiance, backdrop.distance, Hit::nothing, false};
      continue;
    }
    samples[lane] = {Rgb(0), hit.distance, hit.body, false};
    if (depth > std::min(bounces_, deepest_reflection)) continue;

    const Actor& actor = cast_.actors()[hit.body];
    const Surface surface = cast_.surface(ray, hit, 0.6F * acuity_.footprint(ray.at(hit.distance)));
    samples[lane].radiance = soft_light(hit, surface, recent);
    if (light_.has_sun()) {
      sun_rays[lane] = {surface.position, ray.time, light_.toward_sun(chances[lane].sun)};
      const Rgb response = surface.response(sun_rays[lane].direction);
      sunward[lane] = largest(response) > 0;
      if (sunward[lane]) sunlight[lane] = response * light_.sunlight(surface.position);
      samples[lane].noisy = actor.role == Role::scenery && light_.has_soft_sun();
    }
    if (surface.mirrors() && traces_mirror(actor)) {
      const Lobe::Draw draw = surface.lobe.draw(chances[lane].mirror);
      reflections[lane] = {surface.position, ray.time, draw.direction};
      reflected_shares[lane] = surface.mirror * draw.share;
      reflected[lane] = samples[lane].noisy = true;
    }
  }

  const Lanes lit = sunward & ~cast_.tracer().blocked(sun_rays, sunward);
  for (size_t lane = 0; lane < packet_size; ++lane)
    if (lit[lane]) samples[lane].radiance += sunlight[lane];
  if (reflected.any()) add_reflections(reflections, reflected_shares, chances, reflected, depth + 1, recent, samples);
}

void Shader::add_reflections(const Packet<Ray>& rays, const Packet<Rgb>& shares, Packet<Chance> chances, Lanes lanes,
                             int depth, SceneryProbes::Recent& recent, Packet<Sample>& samples) const {
  for (size_t lane = 0; lane < packet_size; ++lane)
    if (lanes[lane]) chances[lane].mirror = glm::fract(Vec2(chances[lane].mirror.y * 5, chances[lane].mirror.x * 3) + 0.37F);
  Packet<Sample> seen;
  shade(rays, chances, lanes, depth, recent, seen);
  for (size_t lane = 0; lane < packet_size; ++lane)
    if (lanes[lane]) samples[lane].radiance += shares[lane] * light_.veil(rays[lane], seen[lane].distance).over(seen[lane].radiance);
}

}  // namespace throng::render
