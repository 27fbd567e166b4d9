#include "render/shader.h"

namespace throng::render {
namespace {

// The probes' bins are too coarse for a mirror smoother than this.
constexpr float smoothest_from_probes = 0.2F;
constexpr int deepest_reflection = 4;

// The sky is mapped at one height under water: that of the eye, unless it is near the surface or above it.
float datum(const Light& light, Vec3 eye) { return std::min(eye.y, light.level().value_or(infinity) - 1.5F); }

}  // namespace

Shader::Ambience::Ambience(const Light& light, float at, const stage::Snapshot& snapshot, bool hasty)
    : height(at), sky(light, at), matte(sky.for_matte()) {
  SkyMap rest = sky;
  const bool wet = !hasty && light.water() && at < light.water()->sea().level();
  const SkyMap window = wet ? rest.take_window() : SkyMap();
  std::map<float, Mirror> by_roughness;
  for (const stage::Batch& batch : snapshot.batches) {
    const float roughness = hasty ? 0.45F : batch.material.roughness;
    if (batch.material.mirror > 0 && !by_roughness.contains(roughness))
      by_roughness[roughness] = {rest.for_mirror(roughness),
                                 wet ? std::optional(Window(window, roughness)) : std::nullopt};
    mirrors.push_back(batch.material.mirror > 0 ? by_roughness[roughness] : Mirror{});
  }
}

Shader::Shader(const Cast& cast, const Light& light, const stage::Snapshot& snapshot, const Acuity& acuity,
               const Settings& settings, const Effort& effort, const Shafts* shafts)
    : cast_(cast),
      light_(light),
      acuity_(acuity),
      bounces_(settings.bounces),
      clear_(settings.clear()),
      mattes_(settings.wants(Extra::mattes)),
      gathers_(!effort.hasty()),
      direct_(cast, light, acuity, effort, shafts),
      huddles_(cast, light, acuity),
      ambience_(light, datum(light, acuity.eye), snapshot, effort.hasty()),
      scenery_({PathTracer::for_probes(cast, light), ambience_.sky, settings.bounces}, acuity, effort),
      soft_({PathTracer::for_probes(cast, light), ambience_.sky, settings.bounces}, snapshot.camera, acuity, effort) {
  if (gathers_) crowd_.emplace(cast, light, ambience_.sky, acuity, settings.bounces, effort);
  // A preview shows nothing through the surface.
  if (const std::optional<float> level = light.level();
      level && (gathers_ || !light.water() || acuity.eye.y > *level - 1))
    air_.emplace(light, *level + 1, snapshot, effort.hasty());
}

bool Shader::traces_mirror(const Actor& actor) const {
  const stage::Material& material = cast_.material(actor);
  if (!gathers_) return false;
  return actor.role == Role::scenery || (actor.role == Role::soft && !(material.coat && actor.plump())) ||
         material.roughness < smoothest_from_probes;
}

SoftLight Shader::all_round(const Work& work, const Hit& hit, const Surface& surface) const {
  const Actor& actor = cast_.actors()[hit.body];
  if (!gathers_) return {actor.role == Role::crowd ? 0.7F : 1};
  if (actor.carries_probes()) return crowd_->all_round(hit, surface);
  if (actor.role == Role::scenery && largest(surface.matte) > 0) return scenery_.all_round(hit, surface, work.recent);
  return actor.role == Role::soft ? soft_.all_round(hit, surface) : SoftLight{};
}

Rgb Shader::soft_light(const Work& work, const Hit& hit, const Surface& surface, bool wet) const {
  const Actor& actor = cast_.actors()[hit.body];
  const Ambience& ambience = air_ && !wet ? *air_ : ambience_;
  const Rgb daylight = light_.daylight(surface.position.y, ambience.height);
  const bool from_probes = surface.mirrors() && !traces_mirror(actor);
  const SoftLight front = all_round(work, hit, surface);
  Rgb sum = surface.glow + surface.matte * front.with(ambience.matte.at(surface.normal) * daylight);
  if (surface.thin())
    sum +=
        surface.through * all_round(work, hit, surface.far_side()).with(ambience.matte.at(-surface.normal) * daylight);
  if (from_probes) {
    const Ambience::Mirror& mirror = ambience.mirrors[actor.batch];
    const Vec3 middle = surface.lobe.middle();
    const Vec2 chart = chart_of(middle);
    SoftLight soft = gathers_ && actor.carries_probes() ? crowd_->toward(hit, surface, middle, chart) : front;
    if (gathers_ && actor.prototype->body().flesh) soft = soft_.in_coat(hit);
    Rgb mirrored = soft.with(mirror.sky.at(chart) * daylight);
    if (mirror.window)
      mirrored += mirror.window->at(surface.lobe) * light_.water()->window_fade(surface.position.y, ambience.height) *
                  front.overhead;
    sum += surface.mirror * mirrored;
  }
  return surface.milkiness > 0 ? sum + surface.milkiness * light_.full_light(surface.position.y) : sum;
}

// What a packet has found, and the rays that its patches still need.
struct Shader::Pending {
  const Samples& samples;
  Packet<Hit> hits;
  Packet<Passage> passages;
  // By patch, for those in `solid`.
  Packet<DirectLight::Spot> spots;
  Lanes solid;

  Packet<Ray> reflections;
  Lanes reflected;
  Packet<Rgb> reflected_shares;
  Packet<size_t> reflecting_patch;

  // By patch.
  Packet<Crossing> crossings;
  std::array<Lanes, 2> legs;
  Lanes sheer;

  explicit Pending(const Samples& own) : samples(own) {}
};

void Shader::shade_patch(const Work& work, const Huddle& huddle, Pending& pending, Patches& patches) const {
  const Ray& ray = pending.samples.rays[huddle.middle];
  const Hit& hit = pending.hits[huddle.middle];
  const size_t index = patches.count++;
  Patch& patch = patches.all[index] = {huddle.middle, huddle.size, Rgb(0), hit.distance, hit.body};
  if (!hit && work.direct && light_.water()) {
    const Crossing& crossing = pending.crossings[index] = light_.water()->cross(ray, true);
    patch.radiance = crossing.open();
    patch.distance = crossing.distance;
    for (size_t leg = 0; leg < pending.legs.size(); ++leg) pending.legs[leg].add(index, crossing.carries(leg));
    return;
  }
  if (!hit) {
    const Light::Backdrop backdrop = work.direct ? light_.seen(ray) : light_.backdrop(ray);
    patch.radiance = backdrop.radiance;
    patch.distance = backdrop.distance;
    return;
  }
  if (work.depth > std::min(bounces_, deepest_reflection)) return;

  const Vec3 point = ray.at(hit.distance);
  DirectLight::Spot& spot = pending.spots[index];
  // It has many small huddles in such a pixel, which blur its markings enough between them.
  const float crisp = work.pixel_lanes == packet_size && cast_.actors()[hit.body].fine ? 0.6F : 1;
  spot = {cast_.surface(ray, hit, crisp * std::max(work.sharpness * acuity_.footprint(point), huddle.width)), point,
          huddle.lanes, false};
  const Surface& surface = spot.surface;
  spot.wet = light_.under_water(surface.position);
  pending.solid.add(index);
  pending.sheer.add(index, work.direct && surface.clear > 0.002F && work.layers < most_sheer_layers);
  patch.radiance = soft_light(work, hit, surface, spot.wet);
  if (!surface.mirrors() || !traces_mirror(cast_.actors()[hit.body])) return;
  patch.noisy = true;
  for (const size_t lane : huddle.lanes) {
    const Lobe::Draw draw = surface.lobe.draw(pending.samples.chances[lane].mirror);
    pending.reflections[lane] = {surface.position, ray.time, draw.direction};
    pending.reflected_shares[lane] = surface.mirror * (draw.share / static_cast<float>(huddle.size));
    pending.reflecting_patch[lane] = index;
    pending.reflected.add(lane);
  }
}

void Shader::shade(const Work& work, Samples samples, Patches& patches) const {
  Pending pending(samples);
  if (work.direct)
    light_.look(cast_.tracer(), samples.rays, samples.lanes, pending.hits, pending.passages);
  else
    cast_.tracer().nearest(samples.rays, samples.lanes, pending.hits);
  // A leg starts on the surface, on either side of it.
  if (work.direct || work.depth > 0)
    for (const size_t lane : samples.lanes) light_.clip(samples.rays[lane], pending.hits[lane]);
  patches.count = 0;
  for (Lanes left = samples.lanes; !left.empty();) {
    const size_t first = *left;
    const Lanes pixel = left.among(Lanes::first((first | (work.pixel_lanes - 1)) + 1));
    const Huddle huddle =
        work.pixel_lanes == 1 ? Huddle::of(first) : huddles_.first_of(samples.rays, pending.hits, pixel);
    shade_patch(work, huddle, pending, patches);
    left = left.without(huddle.lanes);
  }

  direct_.add({samples, pending.hits, pending.spots, pending.solid, work.pixel_lanes, work.sharpness}, patches);
  if (!pending.reflected.empty()) add_reflections(work, pending, patches);
  for (size_t leg = 0; leg < pending.legs.size(); ++leg)
    if (gathers_ && !pending.legs[leg].empty()) add_legs(work, pending, leg, patches);
  for (size_t index = 0; index < patches.count && work.direct && light_.glass(); ++index)
    patches.all[index].depth = pending.passages[patches.all[index].lane].depth;
  if (!pending.sheer.empty()) add_beyond(work, pending, patches);
  for (size_t index = 0; index < patches.count && work.direct && light_.glass(); ++index) {
    Patch& patch = patches.all[index];
    patch.pass_through(pending.passages[patch.lane].veil);
  }
}

void Shader::add_legs(const Work& work, const Pending& pending, size_t leg, Patches& patches) const {
  Samples legs;
  for (const size_t index : pending.legs[leg]) {
    legs.rays[index] = pending.crossings[index].legs[leg].ray;
    legs.chances[index] = pending.samples.chances[patches.all[index].lane];
  }
  // Most find nothing, which is quicker to learn this way.
  legs.lanes = cast_.tracer().blocked(legs.rays, pending.legs[leg]);
  if (legs.lanes.empty()) return;
  Patches seen;
  shade({work.recent, 1, 0, 0, false, 1}, legs, seen);
  for (const Patch& patch : seen)
    if (patch.body != Hit::nothing)
      patches.all[patch.lane].radiance +=
          light_.water()->added_by(pending.crossings[patch.lane].legs[leg], patch.radiance, patch.distance);
}

void Shader::add_reflections(const Work& work, const Pending& pending, Patches& patches) const {
  Samples mirrored{pending.reflections, {}, pending.reflected};
  for (const size_t lane : pending.reflected) {
    const Chance& used = pending.samples.chances[lane];
    mirrored.chances[lane] = {used.source, glm::fract(Vec2(used.mirror.y * 5, used.mirror.x * 3) + 0.37F)};
  }
  Patches seen;
  shade({work.recent, 1, work.depth + 1, 0, false, 1}, mirrored, seen);
  for (const Patch& patch : seen)
    patches.all[pending.reflecting_patch[patch.lane]].radiance +=
        pending.reflected_shares[patch.lane] *
        light_.veil(pending.reflections[patch.lane], patch.distance).over(patch.radiance);
}

// What shows through the sheer patches.
void Shader::add_beyond(const Work& work, const Pending& pending, Patches& patches) const {
  Samples onward = pending.samples;
  onward.lanes = {};
  Packet<size_t> owners{};
  for (const size_t index : pending.sheer) {
    const DirectLight::Spot& spot = pending.spots[index];
    patches.all[index].radiance *= 1 - spot.surface.clear;
    patches.all[index].cover = 1 - spot.surface.clear;
    for (const size_t lane : spot.lanes) {
      onward.rays[lane] = past(onward.rays[lane], pending.hits[lane]);
      onward.lanes.add(lane);
      owners[lane] = index;
    }
  }
  // Each ray of a pixel may belong to another patch, so they cannot huddle across those.
  for (Lanes left = onward.lanes; !left.empty();) {
    onward.lanes = work.pixel_lanes == 1 ? left : pending.spots[owners[*left]].lanes;
    left = left.without(onward.lanes);
    Patches seen;
    shade({work.recent, work.pixel_lanes, work.depth, work.layers + 1, true, work.sharpness}, onward, seen);
    for (const Patch& beyond : seen) {
      Patch& patch = patches.all[owners[beyond.lane]];
      const float share = pending.spots[owners[beyond.lane]].surface.clear * static_cast<float>(beyond.rays) /
                          static_cast<float>(patch.rays);
      if (beyond.body != Hit::nothing || !clear_) {
        const Veil veil = light_.veil(onward.rays[beyond.lane], beyond.distance);
        patch.radiance += share * veil.over(beyond.radiance);
        patch.water += share * veil.over(beyond.water);
        patch.cover += share * beyond.cover;
      }
      if (mattes_)
        seen.for_each_body(beyond, [&](uint32_t body, float part) {
          patches.glimpses.push_back({owners[beyond.lane], body, share * part});
        });
      if (light_.glass() && !pending.passages[patch.lane].mirrored) patch.depth += share * beyond.depth;
      patch.seen |= beyond.seen;
      patch.hidden |= beyond.hidden;
      patch.noisy = patch.noisy || beyond.noisy;
    }
  }
}

}  // namespace throng::render
