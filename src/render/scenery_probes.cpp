#include "render/scenery_probes.h"

namespace throng::render {
namespace {

constexpr size_t recent_size = 1024;
// How many levels coarser than the picture asks for the probes may be.
constexpr float coarser_levels = 3;

}  // namespace

size_t SceneryProbes::Hash::operator()(const Name& name) const {
  const glm::uvec3 node(name.node);
  const auto kind = static_cast<uint32_t>(name.level * 8 + name.axis * 2 + (name.sign > 0 ? 1 : 0));
  return scramble(node.x * 0x8da6b343U + node.y * 0xd8163841U + node.z * 0xcb1ab31fU +
                  (name.body * 1024 + kind) * 0x9e3779b1U);
}

SceneryProbes::SceneryProbes(const Cast& cast, const Light& light, const SkyMap& sky, const Acuity& acuity, int bounces,
                             const Effort& effort)
    : paths_(PathTracer::for_probes(cast, light)), sky_(sky), acuity_(acuity), bounces_(bounces), effort_(effort) {}

SoftLight SceneryProbes::all_round(const Hit& hit, const Surface& surface, Recent& recent) const {
  const Actor& actor = paths_.cast.actors()[hit.body];
  const Vec3 point =
      interpolate(actor.form->vertices.positions, actor.form->mesh->triangles[hit.triangle], hit.corners);
  const Vec3 normal = surface.normal * actor.turn;
  // A surface seen at a slant has more of itself in each pixel.
  const float slant = std::abs(glm::dot(surface.normal, normalize_or(surface.position - acuity_.eye, world_up)));
  const float wanted =
      effort_.scenery_spacing * acuity_.footprint(surface.position) / (actor.scale * std::sqrt(slant + 0.05F));
  const float finest = 1e-5F * (largest(glm::abs(point)) + actor.prototype->length());
  const float widest = std::log2(std::max(finest, middle_of(actor.form->bounds.size()) / 8));
  const float level = std::min(std::log2(std::max(finest, wanted)), widest);
  const float top = std::min(level + coarser_levels, widest);

  // From coarse to fine. Light changes no faster than the nearest things are near, so in the open a coarse level
  // takes all and the finer ones are never filled. Every share is continuous, so no level shows an edge.
  const Query query{hit.body, surface, point, normal, recent};
  Vec4 sum(0);
  float total = 0;
  float left = 1;
  for (int step = floor_to_int(top) + 1; step >= floor_to_int(level) && left > 0; --step) {
    const auto within = [&](float limit) { return smoothstep(0.3F, 0.7F, limit + 1 - static_cast<float>(step)); };
    if (within(top) == 0) continue;
    const Blend blend = blend_level(query, step);
    if (blend.weight < 1e-7F) continue;
    const float crowding = blend.closeness / blend.weight * std::ldexp(actor.scale, step);
    const float enough = smoothstep(0.22F, 0.14F, crowding) * smoothstep(0.85F, 0.97F, blend.weight);
    const float share = left * std::max(within(level), within(top) * enough);
    sum += blend.light * (share / blend.weight);
    total += share;
    left -= share;
  }
  if (total > 1e-4F) return {sum.w / total, Rgb(sum) / total};
  // A detail finer than the lattice gathers for itself.
  return gather(surface.position, surface.normal, 16, scramble(std::bit_cast<uint32_t>(hit.distance))).light;
}

SceneryProbes::Blend SceneryProbes::blend_level(const Query& query, int level) const {
  const Vec3 leaning = glm::abs(query.normal);
  const Vec3 weights = glm::max(leaning - 0.8F * largest(leaning), 0.0F);
  Blend blend;
  for (int axis = 0; axis < 3; ++axis)
    if (weights[axis] > 0)
      add_lattice(query, {query.body, level, axis, query.normal[axis] > 0 ? 1 : -1, {}},
                  weights[axis] / (weights.x + weights.y + weights.z), blend);
  return blend;
}

void SceneryProbes::add_lattice(const Query& query, Name name, float weight, Blend& blend) const {
  const float per_spacing = std::ldexp(1.0F, -name.level);
  const Vec3 at = query.point * per_spacing;
  const int across = (name.axis + 1) % 3;
  const int along = (name.axis + 2) % 3;
  name.node[name.axis] = floor_to_int(at[name.axis] + 0.5F);
  for (int corner = 0; corner < 4; ++corner) {
    name.node[across] = floor_to_int(at[across]) + corner % 2;
    name.node[along] = floor_to_int(at[along]) + corner / 2;
    const Probe& probe = find(name, query.recent);
    const Vec3 nearness = 1.0F - glm::abs(at - Vec3(name.node));
    // A probe counts for less if it faces another way, or lies on another layer.
    const float facing = saturate(4 * (glm::dot(probe.normal, query.normal) - 0.7F));
    const float apart = std::abs(glm::dot(probe.position - query.point, probe.normal + query.normal)) * per_spacing;
    const float share = weight * nearness[across] * nearness[along] * facing * square(saturate(1 - apart));
    if (share <= 0) continue;
    // One with something near may be on the other side of a wall, or buried, as a floor is under a box.
    const Vec3 way = probe.origin - query.surface.position;
    if (const float distance = glm::length(way);
        distance > 0.8F * probe.gathered.nearest &&
        paths_.cast.tracer().blocked(
            {query.surface.position + query.surface.normal * (0.2F * distance), 0.5F, way / distance, distance}))
      continue;
    blend.light += Vec4(probe.gathered.light.bounced, probe.gathered.light.open) * share;
    blend.closeness += probe.gathered.closeness * share;
    blend.weight += share;
  }
}

const SceneryProbes::Probe& SceneryProbes::find(const Name& name, Recent& recent) const {
  const size_t hash = Hash()(name);
  if (recent.empty()) recent.resize(recent_size);
  std::pair<Name, Probe>& slot = recent[hash % recent_size];
  if (slot.first == name) return slot.second;
  slot.first = name;
  Shard& shard = shards_[hash / recent_size % shards_.size()];
  {
    const std::lock_guard guard(shard.lock);
    if (const auto found = shard.probes.find(name); found != shard.probes.end()) return slot.second = found->second;
  }
  slot.second = make(name);
  const std::lock_guard guard(shard.lock);
  shard.probes.insert(slot);
  return slot.second;
}

SceneryProbes::Probe SceneryProbes::make(const Name& name) const {
  constexpr float reach = 3;
  const Actor& actor = paths_.cast.actors()[name.body];
  const float spacing = std::ldexp(1.0F, name.level);
  const Vec3 outward = Mat3(1)[name.axis] * static_cast<float>(name.sign);
  // Off the round numbers, where modelers put their edges.
  const Vec3 node = (Vec3(name.node) + Vec3(0.0031F, 0.0047F, 0.0059F)) * spacing;

  // Of the layers that the line pierces, the nearest to the node.
  Hit nearest;
  float offset = reach * spacing;
  float start = -reach * spacing;
  for (int layer = 0; layer < 8 && start < std::abs(offset); ++layer) {
    const Hit hit = actor.form->tracer.nearest({node - outward * start, 0.5F, -outward, std::abs(offset) - start});
    if (!hit) break;
    // The far side of a thin plate is no use, so a layer must be clearly nearer to win.
    if (!nearest || std::abs(start + hit.distance) < std::abs(offset) - 0.3F * spacing ||
        (glm::dot(nearest.facet, outward) < 0 && glm::dot(hit.facet, outward) > 0)) {
      nearest = hit;
      offset = start + hit.distance;
    }
    start += hit.distance + 0.01F * spacing;
  }
  if (!nearest) return {};

  nearest.body = name.body;
  nearest.distance = spacing * actor.scale;
  const Vec3 position = node - outward * offset;
  const Ray ray{actor.to_world(position + outward * spacing), 0.5F, actor.turn * -outward};
  const Surface surface = paths_.cast.surface(ray, nearest, 0.005F * actor.length());
  return {position, surface.normal * actor.turn, surface.position,
          gather(surface.position, surface.normal, effort_.scenery_rays, 0)};
}

// Neighbors share their directions, so their errors agree and a clean floor stays clean.
SceneryProbes::Gathered SceneryProbes::gather(Vec3 position, Vec3 normal, int rays, uint32_t key) const {
  const Mat3 basis = basis_along(normal);
  const float share = 1 / static_cast<float>(rays);
  Gathered gathered;
  float open_light = 0;
  float all_light = 0;
  for (int index = 0; index < rays; ++index) {
    Sampler sampler(key, static_cast<uint32_t>(index));
    const Ray ray{position, 0.5F, basis * cosine_weighted(sampler.next())};
    const Hit hit = paths_.cast.tracer().nearest(ray);
    const float brightness = luminance(sky_.at(ray.direction)) + 1e-12F;
    all_light += brightness;
    if (!hit) {
      open_light += brightness;
      continue;
    }
    gathered.light.bounced += paths_.arriving(ray, hit, bounces_, sampler) * share;
    gathered.nearest = std::min(gathered.nearest, hit.distance);
    gathered.closeness += share / (hit.distance + 1e-9F);
  }
  gathered.light.open = open_light / all_light;
  return gathered;
}

}  // namespace throng::render
