#include "render/scenery_probes.h"

namespace throng::render {
namespace {

constexpr size_t recent_size = 256;
// How many levels coarser than the picture asks for the probes may be.
constexpr float coarser_levels = 3;
// And how many finer, where a soft body stands.
constexpr float finer_levels = 2;

float two_to(int power) { return std::bit_cast<float>(static_cast<uint32_t>(power + 127) << 23U); }

// Across a rail or a pole, the lattice is finer than along it.
Vec3 spacings_of(const Actor& actor, int level, int axis) {
  const float spacing = two_to(level);
  // A float with no fraction bits is the power of two below it.
  const auto below = [](float value) { return std::bit_cast<float>(std::bit_cast<uint32_t>(value) & 0x7f800000U); };
  const Vec3 size = actor.form->bounds.size();
  Vec3 spacings(spacing);
  for (const int other : {(axis + 1) % 3, (axis + 2) % 3})
    spacings[other] = std::clamp(below(0.3F * size[other]), spacing / 1024, spacing);
  return spacings;
}

}  // namespace

size_t SceneryProbes::Hash::operator()(const Name& name) const {
  const glm::uvec3 node(name.node);
  const auto kind = static_cast<uint32_t>(name.level * 8 + name.axis * 2 + (name.sign > 0 ? 1 : 0));
  return scramble(node.x * 0x8da6b343U + node.y * 0xd8163841U + node.z * 0xcb1ab31fU +
                  (name.body * 1024 + kind) * 0x9e3779b1U);
}

SceneryProbes::SceneryProbes(const Gatherer& gatherer, const Acuity& acuity, const Effort& effort)
    : gatherer_(gatherer), cast_(gatherer.paths.cast), acuity_(acuity), effort_(effort) {}

// A surface seen at a slant has more of itself in each pixel.
float SceneryProbes::wanted_spacing(const Actor& actor, const Surface& surface) const {
  // A busy pattern hides what coarser probes miss.
  const float spacing = effort_.scenery_spacing * (cast_.material(actor).grain ? 2.0F : 1.0F);
  const float slant = std::abs(glm::dot(surface.smooth, normalize_or(surface.position - acuity_.eye, world_up)));
  return spacing * acuity_.footprint(surface.position) / std::sqrt(slant + 0.05F);
}

SoftLight SceneryProbes::all_round(const Hit& hit, const Surface& surface, Recent& recent) const {
  const Actor& actor = cast_.actors()[hit.body];
  const Vec3 point =
      interpolate(actor.form->vertices.positions, actor.form->mesh->triangles[hit.triangle], hit.corners);
  const Vec3 normal = surface.smooth * actor.turn;
  const float wanted = wanted_spacing(actor, surface) / actor.scale;
  const float finest = 1e-5F * (largest(glm::abs(point)) + actor.prototype->length());
  const float widest = std::log2(std::max(finest, largest(actor.form->bounds.size()) / 8));
  const float level = std::min(std::log2(std::max(finest, wanted)), widest);
  const float top = std::min(level + coarser_levels, widest);

  // From coarse to fine. Light changes no faster than the nearest things are near, so in the open a coarse level
  // takes all and the finer ones are never filled. Every share is continuous, so no level shows an edge.
  const Query query{hit.body, surface, point, normal, recent};
  Vec4 sum(0);
  float total = 0;
  float left = 1;
  for (int step = floor_to_int(top) + 1; step >= floor_to_int(level - finer_levels) && left > 0; --step) {
    const auto within = [&](float limit) { return smoothstep(0.3F, 0.7F, limit + 1 - static_cast<float>(step)); };
    if (within(top) == 0) continue;
    const Blend blend = blend_level(query, step);
    if (blend.weight < 1e-7F) continue;
    const Vec2 crowding = blend.closeness / blend.weight * actor.scale * two_to(step);
    // Stone meets sand in crevices, as a soft body meets the floor.
    const float contact = cast_.material(actor).grain ? 0.4F * crowding.x : crowding.y;
    const float enough = smoothstep(0.22F, 0.14F, crowding.x) * smoothstep(0.85F, 0.97F, blend.weight);
    const float share = left * std::max({within(level - finer_levels), within(level) * smoothstep(0.9F, 0.55F, contact),
                                         within(top) * enough});
    sum += blend.light * (share / blend.weight);
    total += share;
    left -= share;
  }
  if (total > 1e-4F) return {sum.w / total, Rgb(sum) / total};
  // A detail finer than the lattice gathers for itself.
  return gatherer_.gather(surface.position, surface.smooth, 16, scramble(std::bit_cast<uint32_t>(hit.distance))).light;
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
  const float per_spacing = two_to(-name.level);
  const Vec3 at = query.point / spacings_of(cast_.actors()[query.body], name.level, name.axis);
  const int across = (name.axis + 1) % 3;
  const int along = (name.axis + 2) % 3;
  name.node[name.axis] = floor_to_int(at[name.axis] + 0.5F);
  name.node[across] = floor_to_int(at[across]);
  name.node[along] = floor_to_int(at[along]);
  const Cell& cell = cell_at(name, query.recent);
  const Vec2 within(at[across] - static_cast<float>(name.node[across]),
                    at[along] - static_cast<float>(name.node[along]));
  for (size_t corner = 0; corner < 4; ++corner) {
    const Probe& probe = cell.corners[corner];
    const float nearness = (corner % 2 == 0 ? 1 - within.x : within.x) * (corner < 2 ? 1 - within.y : within.y);
    // A probe counts for less if it faces another way, or lies on another layer.
    const float facing = saturate(4 * (glm::dot(probe.normal, query.normal) - 0.7F));
    const float apart = std::abs(glm::dot(probe.position - query.point, probe.normal + query.normal)) * per_spacing;
    const float share = weight * nearness * facing * square(saturate(1 - apart));
    if (share <= 0) continue;
    blend.closeness.y += probe.gathered.closeness.y * share;
    if (probe.gathered.buried) continue;
    // One with something near may be on the other side of a wall. On sand and stone, that would not show.
    if (const Vec3 way = probe.origin - query.surface.position;
        length_squared(way) > square(0.8F * probe.gathered.nearest) &&
        !cast_.material(cast_.actors()[query.body]).grain) {
      const float distance = glm::length(way);
      if (cast_.tracer().blocked(
              {query.surface.position + query.surface.smooth * (0.2F * distance), 0.5F, way / distance, distance}))
        continue;
    }
    blend.light += Vec4(probe.gathered.light.bounced, probe.gathered.light.open) * share;
    blend.closeness.x += probe.gathered.closeness.x * share;
    blend.weight += share;
  }
}

const SceneryProbes::Cell& SceneryProbes::cell_at(const Name& name, Recent& recent) const {
  if (recent.empty()) recent.resize(recent_size);
  Cell& cell = recent[Hash()(name) % recent_size];
  if (cell.name == name) return cell;
  cell.name = name;
  for (int corner = 0; corner < 4; ++corner) {
    Name own = name;
    own.node[(name.axis + 1) % 3] += corner % 2;
    own.node[(name.axis + 2) % 3] += corner / 2;
    cell.corners[corner] = find(own);
  }
  return cell;
}

SceneryProbes::Probe SceneryProbes::find(const Name& name) const {
  Shard& shard = shards_[Hash()(name) / recent_size % shards_.size()];
  {
    const std::lock_guard guard(shard.lock);
    if (const auto found = shard.probes.find(name); found != shard.probes.end()) return found->second;
  }
  const Probe probe = make(name);
  const std::lock_guard guard(shard.lock);
  shard.probes.emplace(name, probe);
  return probe;
}

SceneryProbes::Probe SceneryProbes::make(const Name& name) const {
  constexpr float reach = 3;
  const Actor& actor = cast_.actors()[name.body];
  const float spacing = two_to(name.level);
  const Vec3 outward = Mat3(1)[name.axis] * static_cast<float>(name.sign);
  // Off the round numbers, where modelers put their edges.
  const Vec3 node = (Vec3(name.node) + Vec3(0.0031F, 0.0047F, 0.0059F)) * spacings_of(actor, name.level, name.axis);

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
  const Surface surface = cast_.surface(ray, nearest, 0.005F * actor.length());
  // A coarse probe's noise would stain a wide area. A fine one lies in the dark by a soft body, where few rays do.
  const float coarseness = spacing * actor.scale / wanted_spacing(actor, surface);
  const int rays = effort_.scenery_rays / (coarseness > 2.5F ? 1 : coarseness > 0.6F ? 2 : 8);
  // A step that is lower than a pixel is wide would darken only the probes that chance to lie by it.
  const Vec3 origin =
      surface.position + surface.smooth * std::min(acuity_.footprint(surface.position), 0.1F * spacing * actor.scale);
  return {position, surface.smooth * actor.turn, origin, gatherer_.gather(origin, surface.smooth, rays, 0)};
}

}  // namespace throng::render
