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
      huddles_(cast, light, acuity),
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
    const SoftLight soft = actor.role == Role::crowd ? crowd_.toward(hit, surface, middle, chart) : SoftLight{};
    sum += surface.mirror * soft.with(mirror_skies_[actor.batch].at(chart) * daylight);
  }
  return sum;
}

// The rays that a packet's patches still need.
struct Shader::Pending {
  Packet<Ray> sun_rays;
  Lanes sunward;
  // By patch.
  Packet<Lanes> members;
  Packet<Rgb> sunlight;

  Packet<Ray> reflections;
  Lanes reflected;
  Packet<Rgb> reflected_shares;
  Packet<size_t> reflecting_patch;
};

void Shader::shade_patch(const Work& work, const Packet<Hit>& hits, const Huddle& huddle, Pending& pending,
                         Patches& patches) const {
  const Ray& ray = work.rays[huddle.middle];
  const Hit& hit = hits[huddle.middle];
  const size_t index = patches.count++;
  Patch& patch = patches.all[index] = {huddle.middle, huddle.size, Rgb(0), hit.distance, hit.body, 0, false};
  pending.members[index] = {};
  if (!hit) {
    const Light::Backdrop backdrop = light_.backdrop(ray, work.depth == 0);
    patch.radiance = backdrop.radiance;
    patch.distance = backdrop.distance;
    return;
  }
  if (work.depth > std::min(bounces_, deepest_reflection)) return;

  const Actor& actor = cast_.actors()[hit.body];
  const Vec3 point = ray.at(hit.distance);
  const Surface surface = cast_.surface(ray, hit, std::max(0.7F * acuity_.footprint(point), huddle.width));
  patch.radiance = soft_light(hit, surface, work.recent);
  // On scenery a wide sun may be setting behind the surface itself, so a point of its disc stands for it.
  const bool wide_sun = actor.role == Role::scenery && light_.has_soft_sun();
  const Rgb response = light_.has_sun() ? surface.response(wide_sun ? light_.toward_sun(work.chances[huddle.middle].sun)
                                                                    : light_.toward_sun())
                                        : Rgb(0);
  if (largest(response) > 0) {
    pending.members[index] = huddle.lanes;
    pending.sunlight[index] = response * light_.sunlight(point);
    for (const size_t lane : huddle.lanes) {
      const Ray& own = work.rays[lane];
      pending.sun_rays[lane] = {own.at(hits[lane].distance) + (surface.position - point), own.time,
                                light_.toward_sun(work.chances[lane].sun)};
      pending.sunward.add(lane);
    }
  }
  if (surface.mirrors() && traces_mirror(actor)) {
    patch.noisy = true;
    for (const size_t lane : huddle.lanes) {
      const Lobe::Draw draw = surface.lobe.draw(work.chances[lane].mirror);
      pending.reflections[lane] = {surface.position, ray.time, draw.direction};
      pending.reflected_shares[lane] = surface.mirror * (draw.share / static_cast<float>(huddle.size));
      pending.reflecting_patch[lane] = index;
      pending.reflected.add(lane);
    }
  }
}

void Shader::shade(const Work& work, Lanes lanes, size_t pixel_lanes, Patches& patches) const {
  Packet<Hit> hits;
  cast_.tracer().nearest(work.rays, lanes, hits);
  Pending pending;
  patches.count = 0;
  for (Lanes left = lanes; !left.empty();) {
    const size_t first = *left;
    const Lanes pixel = left.among(Lanes::first((first | (pixel_lanes - 1)) + 1));
    const Huddle huddle = pixel_lanes == 1 ? Huddle::of(first) : huddles_.first_of(work.rays, hits, pixel);
    shade_patch(work, hits, huddle, pending, patches);
    left = left.without(huddle.lanes);
  }

  const Lanes dark = cast_.tracer().blocked(pending.sun_rays, pending.sunward);
  for (size_t index = 0; index < patches.count; ++index) {
    const int lit = pending.members[index].without(dark).count();
    if (lit == 0) continue;
    Patch& patch = patches.all[index];
    if (lit < patch.rays) {
      // A penumbra on a small body is too narrow to show grain, unless the sun far outshines the rest.
      patch.noisy = patch.noisy || (light_.has_soft_sun() && cast_.actors()[patch.body].role == Role::scenery);
      const float shade = luminance(patch.radiance);
      patch.variance = square(std::sqrt(shade + luminance(pending.sunlight[index])) - std::sqrt(shade)) *
                       static_cast<float>(lit * (patch.rays - lit)) / static_cast<float>(patch.rays * patch.rays);
    }
    patch.radiance += pending.sunlight[index] * (static_cast<float>(lit) / static_cast<float>(patch.rays));
  }
  if (!pending.reflected.empty()) add_reflections(work, pending, patches);
}

void Shader::add_reflections(const Work& work, const Pending& pending, Patches& patches) const {
  Packet<Chance> chances;
  for (const size_t lane : pending.reflected) {
    const Chance& used = work.chances[lane];
    chances[lane] = {used.sun, glm::fract(Vec2(used.mirror.y * 5, used.mirror.x * 3) + 0.37F)};
  }
  Patches seen;
  shade({pending.reflections, chances, work.recent, work.depth + 1}, pending.reflected, 1, seen);
  for (const Patch& patch : seen)
    patches.all[pending.reflecting_patch[patch.lane]].radiance +=
        pending.reflected_shares[patch.lane] *
        light_.veil(pending.reflections[patch.lane], patch.distance).over(patch.radiance);
}

}  // namespace throng::render
