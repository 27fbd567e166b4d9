#if defined(THRONG_RENDER_SCENERY_PROBES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_SCENERY_PROBES_INL_H
#undef THRONG_RENDER_SCENERY_PROBES_INL_H
#else
#define THRONG_RENDER_SCENERY_PROBES_INL_H
#endif

#include <mutex>
#include <unordered_map>

#include "render/wide/gatherer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// Soft light on large bodies. Probes lie where the lines of a lattice, fixed to the body, pierce its surface, and are
// filled with rays on first use. A probe depends on its name alone, never on the pixel or thread that asked first.
class SceneryProbes {
  struct Name {
    uint32_t body = Hit::nothing;
    // The lattice's spacing is two to this power.
    int level = 0;
    // The line runs along this axis, and the surface faces this way along it.
    int axis = 0;
    int sign = 0;
    Int3 node{0};

    bool operator==(const Name&) const = default;
  };
  struct Hash {
    size_t operator()(const Name& name) const {
      const glm::uvec3 node(name.node);
      const auto kind = static_cast<uint32_t>(name.level * 8 + name.axis * 2 + (name.sign > 0 ? 1 : 0));
      return scramble(node.x * 0x8da6b343U + node.y * 0xd8163841U + node.z * 0xcb1ab31fU +
                      (name.body * 1024 + kind) * 0x9e3779b1U);
    }
  };
  // In the body's own axes. With a zero normal, there is no surface here.
  struct Probe {
    Vec3 position{0};
    Vec3 normal{0};
    // In the scene's axes, just clear of the surface.
    Vec3 origin{0};
    Gathered gathered;
  };

  // Four probes of one lattice, named by the first.
  struct Cell {
    Name name;
    std::array<Probe, 4> corners;
  };

 public:
  // One thread's recent cells, which spares it the locks.
  using Recent = std::vector<Cell>;

  SceneryProbes(const Paths& paths, const Acuity& acuity, const Effort& effort)
      : paths_(paths), cast_(paths.cast), acuity_(acuity), effort_(effort) {}

  // `samples` is the number that each of their pixels has.
  SoftLight all_round(const Bodies& bodies, const Side& side, Lanes lanes, int samples, Recent& recent) const {
    const Wide3 normal = bodies.turn.in(side.smooth);
    const Wide3 sides = three_sides(normal);
    Blend sum{zeros, 0, {0, 0}, 0};
    for (const Lanes same_body : Groups(bodies.hits.body, lanes))
      add_levels({static_cast<uint32_t>(bodies.hits.body[*same_body]), *bodies.actors[*same_body], side, normal, sides,
                  recent},
                 same_body, sum);
    SoftLight light{sum.open / sum.weight, sum.bounced / sum.weight, 1};
    // A detail finer than the lattice gathers for itself.
    if (const Lanes lost = lanes.without(sum.weight > 1e-4F))
      light.take(lost, paths_.glance(side, lost, scrambled(bits_of(bodies.hits.distance)), std::max(1, 16 / samples)));
    return light;
  }

 private:
  static constexpr size_t recent_size = 256;
  // How many levels coarser than the picture asks for the probes may be.
  static constexpr float coarser_levels = 3;
  // And how many finer, where a soft body stands.
  static constexpr float finer_levels = 2;

  struct Shard {
    std::mutex lock;
    std::unordered_map<Name, Probe, Hash> probes;
  };

  // Points of one body that are being shaded.
  struct Query {
    uint32_t body;
    const Actor& actor;
    const Side& side;
    // In the body's own axes, and how much that faces along each.
    const Wide3& normal;
    const Wide3& sides;
    Recent& recent;
  };

  // Weighted sums over probes. At one level, the weights come to one if every probe suits the point.
  struct Blend {
    Wide3 bounced;
    Wide open;
    Wide2 closeness;
    Wide weight;
  };

  static float spacing_at(int level) { return std::bit_cast<float>(static_cast<uint32_t>(level + 127) << 23U); }

  // Across a rail or a pole, the lattice is finer than along it.
  static Vec3 spacings_of(const Actor& actor, int level, int axis) {
    const float spacing = spacing_at(level);
    // A float with no fraction bits is the power of two below it.
    const auto below = [](float value) { return std::bit_cast<float>(std::bit_cast<uint32_t>(value) & 0x7f800000U); };
    const Vec3 size = actor.form->bounds.size();
    const auto along = [&](int other) {
      return other == axis ? spacing : std::clamp(below(0.3F * size[other]), spacing / 1024, spacing);
    };
    return {along(0), along(1), along(2)};
  }

  // A surface seen at a slant has more of itself in each pixel.
  HWY_INLINE Wide wanted_spacing(const Actor& actor, const Wide3& position, const Wide3& smooth) const {
    // A busy pattern hides what coarser probes miss.
    const float spacing = effort_.scenery_spacing * (actor.is(trait::speckled) ? 2.0F : 1.0F);
    const Wide slant = abs(dot(smooth, normalize_or(position - acuity_.eye, world_up)));
    return spacing * footprint_at(acuity_, position) / sqrt(slant + 0.05F);
  }

  HWY_INLINE static Wide is_within(const Wide& limit, int step) { return smoothstep(0.3F, 0.7F, limit + (1 - step)); }

  // From coarse to fine. Light changes no faster than the nearest things are near, so in the open a coarse level
  // takes all and the finer ones are never filled. Every share is continuous, so no level shows an edge.
  void add_levels(const Query& query, Lanes lanes, Blend& sum) const {
    const Actor& actor = query.actor;
    const Wide wanted = wanted_spacing(actor, query.side.position, query.side.smooth) / actor.scale;
    const Wide finest = 1e-5F * (largest(abs(query.side.own_point)) + actor.prototype->length());
    const Wide widest = log2(max(finest, largest(actor.form->bounds.size()) / 8));
    const Wide level = min(log2(max(finest, wanted)), widest);
    const Wide top = min(level + coarser_levels, widest);
    const Wide bottom = floor(level - finer_levels);
    Wide left = 1;
    for (int step = floor_to_int(std::clamp(most(top, lanes), -100.0F, 100.0F) + 0.7F);
         (lanes = lanes & (left > 0) & (bottom <= step)); --step) {
      Lanes asking = lanes & (is_within(top, step) > 0);
      Blend blend{zeros, 0, {0, 0}, 0};
      for (int axis = 0; axis < 3; ++axis)
        if (const Lanes facing = asking & (query.sides.on(axis) > 0)) add_lattice(query, step, axis, facing, blend);
      asking = asking & (blend.weight >= 1e-7F);
      const Wide per_weight = 1 / blend.weight;
      const Wide crowding = blend.closeness.x * per_weight * (actor.scale * spacing_at(step));
      // Stone meets sand in crevices, as a soft body meets the floor.
      const Wide contact = actor.is(trait::speckled)
                               ? 0.4F * crowding
                               : blend.closeness.y * per_weight * (actor.scale * spacing_at(step));
      const Wide enough = smoothstep(0.22F, 0.14F, crowding) * smoothstep(0.85F, 0.97F, blend.weight);
      const Wide share =
          only(asking, left * max(max(is_within(level - finer_levels, step), is_within(top, step) * enough),
                                  is_within(level, step) * smoothstep(0.9F, 0.55F, contact)));
      const Wide gain = only(asking, share * per_weight);
      sum.bounced = mul_add(blend.bounced, gain, sum.bounced);
      sum.open = mul_add(blend.open, gain, sum.open);
      sum.weight += share;
      left = left - share;
    }
  }

  HWY_INLINE void add_lattice(const Query& query, int level, int axis, Lanes lanes, Blend& blend) const {
    Vec3 shift(0);
    shift[axis] = 0.5F;
    const Wide3 at = query.side.own_point * (1.0F / spacings_of(query.actor, level, axis)) + shift;
    const Wide3 node(floor(at.x), floor(at.y), floor(at.z));
    const Wide2 within{fraction(at.on((axis + 1) % 3)), fraction(at.on((axis + 2) % 3))};
    const Lanes forward = query.normal.on(axis) > 0;
    while (lanes) {
      const Vec3 first = node[*lanes];
      const bool ahead = forward.has(*lanes);
      const Lanes same_cell = lanes & (ahead ? forward : ~forward) & ~(largest(abs(node - first)) > 0);
      lanes = lanes.without(same_cell);
      const Cell& cell = cell_at({query.body, level, axis, ahead ? 1 : -1, Int3(first)}, query.recent);
      for (size_t corner = 0; corner < 4; ++corner) {
        const Wide nearness = (corner % 2 == 0 ? 1 - within.x : within.x) * (corner < 2 ? 1 - within.y : within.y);
        add_probe(query, cell.corners[corner], spacing_at(-level), only(same_cell, nearness * query.sides.on(axis)),
                  blend);
      }
    }
  }

  HWY_INLINE void add_probe(const Query& query, const Probe& probe, float per_spacing, const Wide& weight,
                            Blend& blend) const {
    const Gathered& gathered = probe.gathered;
    // A probe counts for less if it faces another way, or lies on another layer.
    const Wide facing = saturate(mul_add(dot(probe.normal, query.normal), 4, -2.8F));
    const Wide apart = abs(dot(probe.position - query.side.own_point, probe.normal + query.normal));
    Wide share = only(weight > 0, weight * facing * square(saturate(less_product(1, apart, per_spacing))));
    blend.closeness.y = mul_add(share, gathered.closeness.y, blend.closeness.y);
    if (gathered.buried) return;
    // One with something near may be on the other side of a wall. On sand and stone, that would not show.
    if (!query.actor.is(trait::speckled)) {
      const Wide3 way = probe.origin - query.side.position;
      if (const Lanes doubted = (share > 0) & (length_squared(way) > square(0.8F * gathered.nearest))) {
        const Wide distance = length(way);
        const Wide3 start = mul_add(query.side.smooth, 0.2F * distance, query.side.position);
        share = only(~blocked(cast_.tracer(), rays_from(start, 0.5F, way / distance, distance), doubted), share);
      }
    }
    blend.bounced = mul_add(Rgb(gathered.light), share, blend.bounced);
    blend.open = mul_add(share, gathered.light.w, blend.open);
    blend.closeness.x = mul_add(share, gathered.closeness.x, blend.closeness.x);
    blend.weight += share;
  }

  HWY_INLINE const Cell& cell_at(const Name& name, Recent& recent) const {
    if (recent.empty()) recent.resize(recent_size);
    Cell& cell = recent[Hash()(name) % recent_size];
    for (int corner = 0; corner < 4 && cell.name != name; ++corner) {
      Name own = name;
      own.node[(name.axis + 1) % 3] += corner % 2;
      own.node[(name.axis + 2) % 3] += corner / 2;
      cell.corners[corner] = find(own);
    }
    cell.name = name;
    return cell;
  }

  HWY_NOINLINE Probe find(const Name& name) const {
    Shard& shard = shards_[Hash()(name) / recent_size % shards_.size()];
    {
      const std::scoped_lock guard(shard.lock);
      if (const auto found = shard.probes.find(name); found != shard.probes.end()) return found->second;
    }
    const Probe probe = make(name);
    const std::scoped_lock guard(shard.lock);
    shard.probes.emplace(name, probe);
    return probe;
  }

  Probe make(const Name& name) const {
    constexpr float reach = 3;
    const Actor& actor = cast_.actors()[name.body];
    const float spacing = spacing_at(name.level);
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
    const Hits hits = hits_from(Lanes(1), [&](size_t /*lane*/) { return nearest; });
    const Surface surface = surface_of(
        cast_, Bodies(cast_, hits, hits.lanes),
        rays_from(actor.to_world(position + outward * spacing), 0.5F, actor.turn * -outward), 0.005F * actor.length);
    // A coarse probe's noise would stain a wide area. A fine one lies in the dark by a soft body, where few rays do.
    const float coarseness = spacing * actor.scale / wanted_spacing(actor, surface.position, surface.smooth)[0];
    const int rays = effort_.scenery_rays / (coarseness > 5 ? 1 : coarseness > 2.5F ? 2 : coarseness > 0.6F ? 8 : 16);
    // A step that is lower than a pixel is wide would darken only the probes that chance to lie by it.
    const Vec3 smooth = surface.smooth[0];
    const Vec3 origin =
        surface.position[0] + smooth * std::min(acuity_.footprint(surface.position[0]), 0.1F * spacing * actor.scale);
    return {position, smooth * actor.turn, origin, paths_.gather(origin, smooth, rays, false)};
  }

  const Paths& paths_;
  const Cast& cast_;
  Acuity acuity_;
  Effort effort_;
  mutable std::array<Shard, 64> shards_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
