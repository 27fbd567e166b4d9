#include "render/shader.h"

namespace throng::render {
namespace {

// The probes' bins are too coarse for a mirror smoother than this.
constexpr float smoothest_from_probes = 0.2F;
constexpr int deepest_reflection = 4;

// The sky is mapped at one height under water: that of the eye, unless it is near the surface or above it.
float datum(const Light& light, Vec3 eye) {
  return light.water() ? std::min(eye.y, light.water()->sea().level() - 1.5F) : eye.y;
}

}  // namespace

Shader::Ambience::Ambience(const Light& light, float at, const stage::Snapshot& snapshot)
    : height(at), sky(light, at), matte(sky.for_matte()) {
  SkyMap rest = sky;
  const bool wet = light.water() && at < light.water()->sea().level();
  const SkyMap window = wet ? rest.take_window() : SkyMap();
  std::map<float, Mirror> by_roughness;
  for (const stage::Batch& batch : snapshot.batches) {
    const float roughness = batch.material.roughness;
    if (batch.material.mirror > 0 && !by_roughness.contains(roughness))
      by_roughness[roughness] = {rest.for_mirror(roughness),
                                 wet ? std::optional(Window(window, roughness)) : std::nullopt};
    mirrors.push_back(batch.material.mirror > 0 ? by_roughness[roughness] : Mirror{});
  }
}

Shader::Shader(const Cast& cast, const Light& light, const stage::Snapshot& snapshot, const Acuity& acuity,
               const Settings& settings, const Effort& effort)
    : cast_(cast),
      light_(light),
      acuity_(acuity),
      bounces_(settings.bounces),
      splits_glints_(effort.noisy_samples > 0),
      huddles_(cast, light, acuity),
      ambience_(light, datum(light, acuity.eye), snapshot),
      crowd_(cast, light, ambience_.sky, acuity, settings.bounces, effort),
      scenery_({PathTracer::for_probes(cast, light), ambience_.sky, settings.bounces}, acuity, effort),
      soft_({PathTracer::for_probes(cast, light), ambience_.sky, settings.bounces}, snapshot.camera, acuity, effort) {
  if (light.water()) air_.emplace(light, light.water()->sea().level() + 1, snapshot);
}

bool Shader::traces_mirror(const Actor& actor) const {
  const stage::Material& material = cast_.material(actor);
  return actor.role == Role::scenery || (actor.role == Role::soft && !material.coat) ||
         material.roughness < smoothest_from_probes;
}

bool Shader::splits_glints(const Actor& actor) const {
  return splits_glints_ && actor.role == Role::crowd && cast_.material(actor).mirror > 0;
}

Rgb Shader::soft_light(const Work& work, const Hit& hit, const Surface& surface, bool wet) const {
  const Actor& actor = cast_.actors()[hit.body];
  const Ambience& ambience = air_ && !wet ? *air_ : ambience_;
  const Rgb daylight = light_.daylight(surface.position.y, ambience.height);
  const bool from_probes = surface.mirrors() && !traces_mirror(actor);
  SoftLight all_round;
  if (actor.carries_probes()) all_round = crowd_.all_round(hit, surface);
  if (actor.role == Role::scenery && largest(surface.matte) > 0)
    all_round = scenery_.all_round(hit, surface, work.recent);
  if (actor.role == Role::soft) all_round = soft_.all_round(hit, surface);
  Rgb sum = surface.matte * all_round.with(ambience.matte.at(surface.normal) * daylight);
  if (from_probes) {
    const Ambience::Mirror& mirror = ambience.mirrors[actor.batch];
    const Vec3 middle = surface.lobe.middle();
    const Vec2 chart = chart_of(middle);
    SoftLight soft = actor.carries_probes() ? crowd_.toward(hit, surface, middle, chart) : all_round;
    if (actor.prototype->body().flesh) soft = soft_.in_coat(hit);
    Rgb mirrored = soft.with(mirror.sky.at(chart) * daylight);
    if (mirror.window)
      mirrored += mirror.window->at(surface.lobe) * light_.water()->window_fade(surface.position.y, ambience.height) *
                  all_round.overhead;
    sum += surface.mirror * mirrored;
  }
  return surface.milkiness > 0 ? sum + surface.milkiness * light_.full_light(surface.position.y) : sum;
}

// The rays that a packet's patches still need.
struct Shader::Pending {
  Packet<Ray> sun_rays;
  Lanes sunward;
  // By patch.
  Packet<Lanes> members;
  Packet<Rgb> sunlight;
  Packet<Rgb> responses;

  Packet<Ray> reflections;
  Lanes reflected;
  Packet<Rgb> reflected_shares;
  Packet<size_t> reflecting_patch;

  // By patch.
  Packet<Crossing> crossings;
  std::array<Lanes, 2> legs;
};

void Shader::shade_patch(const Work& work, const Packet<Hit>& hits, const Huddle& huddle, Pending& pending,
                         Patches& patches) const {
  const Ray& ray = work.rays[huddle.middle];
  const Hit& hit = hits[huddle.middle];
  const size_t index = patches.count++;
  Patch& patch = patches.all[index] = {huddle.middle, huddle.size, Rgb(0), hit.distance, hit.body, 0, false};
  pending.members[index] = {};
  if (!hit && work.direct && light_.water()) {
    const Crossing& crossing = pending.crossings[index] = light_.water()->cross(ray, true);
    patch.radiance = crossing.open();
    patch.distance = crossing.distance;
    for (size_t leg = 0; leg < pending.legs.size(); ++leg) pending.legs[leg].add(index, crossing.carries(leg));
    return;
  }
  if (!hit) {
    const Light::Backdrop backdrop = light_.backdrop(ray);
    patch.radiance = backdrop.radiance;
    patch.distance = backdrop.distance;
    return;
  }
  if (work.depth > std::min(bounces_, deepest_reflection)) return;

  const Actor& actor = cast_.actors()[hit.body];
  const Vec3 point = ray.at(hit.distance);
  const Surface surface = cast_.surface(ray, hit, std::max(work.sharpness * acuity_.footprint(point), huddle.width));
  const bool wet = light_.under_water(surface.position);
  patch.radiance = soft_light(work, hit, surface, wet);
  const Rgb response = light_.has_sun() ? sun_response(work, huddle.middle, actor, surface, wet) : Rgb(0);
  // Lit from behind, a huddle whose middle is in shade may still have a blazing rim.
  const bool rim = huddle.size > 1 && splits_glints(actor) && light_.has_sun() &&
                   glm::dot(surface.normal, light_.toward_sun(wet)) > -0.5F;
  if (largest(response) > 0 || rim) {
    pending.members[index] = huddle.lanes;
    if (light_.has_soft_sun() && actor.broad()) patch.sun = Patch::Sun::hidden;
    pending.sunlight[index] = light_.sunlight(point, wet);
    pending.responses[index] = response;
    for (const size_t lane : huddle.lanes) {
      const Ray& own = work.rays[lane];
      pending.sun_rays[lane] = {own.at(hits[lane].distance) + (surface.position - point), own.time,
                                light_.toward_sun(wet, work.chances[lane].sun)};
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

Rgb Shader::sun_response(const Work& work, size_t lane, const Actor& actor, const Surface& surface, bool wet) const {
  if (!light_.has_soft_sun() || !actor.broad()) return surface.response(light_.toward_sun(wet));
  // A wide sun may be setting behind a flat surface, so there a point of its disc stands for it.
  if (actor.role == Role::scenery && light_.grazes(surface.normal, wet))
    return surface.response(light_.toward_sun(wet, work.chances[lane].sun));
  if (!surface.mirrors()) return surface.response(light_.toward_sun(wet));
  Rgb sum(0);
  for (const Vec2 point : {Vec2(0.707F, 0), Vec2(-0.354F, 0.612F), Vec2(-0.354F, -0.612F)})
    sum += surface.response(light_.toward_sun(wet, point));
  return sum / 3.0F;
}

// The sun on a patterned mirror changes by orders of magnitude within a pixel, so there each lit ray is shaded by
// itself.
void Shader::add_sun(const Work& work, const Packet<Hit>& hits, Lanes lit, Rgb sunlight, Rgb response,
                     Patch& patch) const {
  const Actor& actor = cast_.actors()[patch.body];
  const float shade = luminance(patch.radiance);
  const bool glinting = patch.rays > 1 && splits_glints(actor);
  const float share = 1 / static_cast<float>(patch.rays);
  // Of how much the sun adds to the square root of the light: the sum, and the sum of squares.
  Vec2 looks(0);
  const auto add = [&](Rgb light, float rays) {
    const float look = std::sqrt(shade + luminance(light)) - std::sqrt(shade);
    looks += Vec2(look, look * look) * rays;
    patch.radiance += light * (rays * share);
  };
  if (!glinting) add(sunlight * response, static_cast<float>(lit.count()));
  for (const size_t lane : glinting ? lit : Lanes()) {
    const Ray& ray = work.rays[lane];
    const Surface surface =
        cast_.surface(ray, hits[lane], work.sharpness * acuity_.footprint(ray.at(hits[lane].distance)));
    add(sunlight * surface.response(light_.toward_sun(light_.under_water(surface.position))), 1);
  }
  patch.variance = std::max(0.0F, looks.y * share - square(looks.x * share));
  // A penumbra on a small body is too narrow to show grain, unless the sun far outshines the rest.
  if (patch.sun == Patch::Sun::no_matter) return;
  patch.sun = Patch::Sun::seen;
  patch.noisy = patch.noisy || lit.count() < patch.rays;
}

void Shader::shade(const Work& work, Lanes lanes, size_t pixel_lanes, Patches& patches) const {
  Packet<Hit> hits;
  cast_.tracer().nearest(work.rays, lanes, hits);
  // A leg starts on the surface, on either side of it.
  if (work.direct || work.depth > 0)
    for (const size_t lane : lanes) light_.clip(work.rays[lane], hits[lane]);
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
  for (size_t index = 0; index < patches.count; ++index)
    if (const Lanes lit = pending.members[index].without(dark); !lit.empty())
      add_sun(work, hits, lit, pending.sunlight[index], pending.responses[index], patches.all[index]);
  if (!pending.reflected.empty()) add_reflections(work, pending, patches);
  for (size_t leg = 0; leg < pending.legs.size(); ++leg)
    if (!pending.legs[leg].empty()) add_legs(work, pending, leg, patches);
}

void Shader::add_legs(const Work& work, const Pending& pending, size_t leg, Patches& patches) const {
  Packet<Ray> rays;
  Packet<Chance> chances;
  for (const size_t index : pending.legs[leg]) {
    rays[index] = pending.crossings[index].legs[leg].ray;
    chances[index] = work.chances[patches.all[index].lane];
  }
  // Most find nothing, which is quicker to learn this way.
  const Lanes found = cast_.tracer().blocked(rays, pending.legs[leg]);
  if (found.empty()) return;
  Patches seen;
  shade({rays, chances, work.recent, 0, false, 1}, found, 1, seen);
  for (const Patch& patch : seen)
    if (patch.body != Hit::nothing)
      patches.all[patch.lane].radiance +=
          light_.water()->added_by(pending.crossings[patch.lane].legs[leg], patch.radiance, patch.distance);
}

void Shader::add_reflections(const Work& work, const Pending& pending, Patches& patches) const {
  Packet<Chance> chances;
  for (const size_t lane : pending.reflected) {
    const Chance& used = work.chances[lane];
    chances[lane] = {used.sun, glm::fract(Vec2(used.mirror.y * 5, used.mirror.x * 3) + 0.37F)};
  }
  Patches seen;
  shade({pending.reflections, chances, work.recent, work.depth + 1, false, 1}, pending.reflected, 1, seen);
  for (const Patch& patch : seen)
    patches.all[pending.reflecting_patch[patch.lane]].radiance +=
        pending.reflected_shares[patch.lane] *
        light_.veil(pending.reflections[patch.lane], patch.distance).over(patch.radiance);
}

}  // namespace throng::render
