#include "render/scenery_probes.h"

namespace throng::render {
namespace {

constexpr size_t recent_size = 1024;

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
  const float level = std::log2(std::max(finest, std::min(wanted, middle_of(actor.form->bounds.size()) / 8)));
  const float coarse_share = smoothstep(0.3F, 0.7F, fraction(level));

  Blend blend;
  const Vec3 leaning = glm::abs(normal);
  for (int axis = 0; axis < 3; ++axis) {
    const float weight = leaning[axis] - 0.8F * largest(leaning);
    if (weight <= 0) continue;
    Name name{hit.body, floor_to_int(level), axis, normal[axis] > 0 ? 1 : -1, {}};
    if (coarse_share < 1) add_lattice(name, point, normal, weight * (1 - coarse_share), recent, blend);
    ++name.level;
    if (coarse_share > 0) add_lattice(name, point, normal, weight * coarse_share, recent, blend);
  }
  if (blend.weight > 1e-7F) return {blend.sum.w / blend.weight, Rgb(blend.sum) / blend.weight};
  // A detail finer than the lattice gathers for itself.
  int backs = 0;
  return gather(surface.position, surface.normal, 16, scramble(std::bit_cast<uint32_t>(hit.distance)), backs);
}

void SceneryProbes::add_lattice(Name name, Vec3 point, Vec3 normal, float weight, Recent& recent, Blend& blend) const {
  const float per_spacing = std::ldexp(1.0F, -name.level);
  const Vec3 at = point * per_spacing;
  const int across = (name.axis + 1) % 3;
  const int along = (name.axis + 2) % 3;
  name.node[name.axis] = floor_to_int(at[name.axis] + 0.5F);
  for (int corner = 0; corner < 4; ++corner) {
    name.node[across] = floor_to_int(at[across]) + corner % 2;
    name.node[along] = floor_to_int(at[along]) + corner / 2;
    const Probe probe = find(name, recent);
    const Vec3 nearness = 1.0F - glm::abs(at - Vec3(name.node));
    // A probe counts for less if it faces another way, or lies on another layer.
    const float facing = saturate(4 * (glm::dot(probe.normal, normal) - 0.7F));
    const float apart = std::abs(glm::dot(probe.position - point, probe.normal + normal)) * per_spacing;
    const float share = weight * nearness[across] * nearness[along] * facing * square(saturate(1 - apart));
    blend.sum += Vec4(probe.light.bounced, probe.light.open) * share;
    blend.weight += share;
  }
}

SceneryProbes::Probe SceneryProbes::find(const Name& name, Recent& recent) const {
  const size_t hash = Hash()(name);
  recent.resize(recent_size);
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
  int backs = 0;
  const SoftLight light = gather(surface.position, surface.normal, effort_.scenery_rays, 0, backs);
  // Buried in another body, as a floor is under a box, it would darken the open floor beside it.
  const bool inside = glm::dot(nearest.facet, outward) > 0 && light.open == 0 && 2 * backs > effort_.scenery_rays;
  return inside ? Probe{} : Probe{position, surface.normal * actor.turn, light};
}

// Neighbors share their directions, so their errors agree and a clean floor stays clean.
SoftLight SceneryProbes::gather(Vec3 position, Vec3 normal, int rays, uint32_t key, int& backs) const {
  const Mat3 basis = basis_along(normal);
  float open_light = 0;
  float all_light = 0;
  Rgb bounced(0);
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
    bounced += paths_.arriving(ray, hit, bounces_, sampler);
    backs += glm::dot(paths_.cast.actors()[hit.body].turn * hit.facet, ray.direction) > 0 ? 1 : 0;
  }
  return {open_light / all_light, bounced / static_cast<float>(rays)};
}

}  // namespace throng::render
