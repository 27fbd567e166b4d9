#include "render/bounce.h"

#include "base/lists.h"
#include "render/sampling.h"
#include "render/tasks.h"

namespace throng::render {
namespace {

// Weighted sums of radiance, with the weight last: the faces, then the rings.
constexpr size_t face_count = 6;
using Sums = std::array<Vec4, face_count + Surroundings::bands>;

// The ray starts inside its own body, and perhaps inside one that overlaps it. It sees neither from within.
Hit first_outside_hit(const Cast& cast, const Ray& ray, uint32_t self) {
  // Zero until the ray has left its own body; then its sign tells how this mesh's triangles are wound.
  float leaving = 0;
  return first_but(cast.tracer(), ray, 12, [&](const Hit& hit) {
    const Actor& actor = cast.actors()[hit.body];
    const float facing = glm::dot(actor.turn * hit.facet, ray.direction);
    if (hit.body == self && leaving == 0) leaving = facing;
    return hit.body == self ||
           (hit.distance <= cast.actors()[self].length && facing * leaving >= 0 && actor.role == Role::crowd);
  });
}

Surroundings means_of(const Sums& sums) {
  Surroundings means;
  for (size_t index = 0; index < sums.size(); ++index)
    (index < face_count ? means.faces[index] : means.rings[index - face_count]) = Rgb(sums[index]) / sums[index].w;
  const Vec4 level(luminance(means.faces[0]), luminance(means.faces[1]), luminance(means.faces[4]),
                   luminance(means.faces[5]));
  // A face's cone averages a slope down to three quarters.
  means.lean =
      Vec2(level.y - level.x, level.w - level.z) * (2 / 0.75F / (level.x + level.y + level.z + level.w + 1e-20F));
  return means;
}

void look_around(const Gatherer& paths, uint32_t self, float rays, float glinting, float glint_reach, uint32_t owner,
                 std::vector<Bounce>& bounces) {
  const Actor& actor = paths.cast.actors()[self];
  const uint32_t key = scramble(scramble(actor.batch) + actor.instance->id);
  for (uint32_t index = 0; static_cast<float>(index) + unit_float(key) < rays; ++index) {
    Sampler sampler(key, index);
    const Ray ray{actor.center(), 0.5F, on_sphere(sampler.next())};
    const Hit hit = first_outside_hit(paths.cast, ray, self);
    if (!hit) continue;
    const Actor& other = paths.cast.actors()[hit.body];
    const float counted =
        other.role == Role::crowd
            ? glinting * smoothstep(glint_reach, 0.5F * glint_reach, glm::length(other.center() - actor.center()))
            : 0;
    bounces.push_back({ray, hit, sampler.key(), index, 1 - counted, owner});
  }
}

void add_light(Sums& sums, Vec3 way, Vec4 seen) {
  for (int axis = 0; axis < 3; ++axis) sums[2 * axis + (way[axis] > 0 ? 1 : 0)] += seen * square(way[axis]);
  const float band = Surroundings::band_of(way);
  sums[face_count + static_cast<size_t>(band)] += seen * (1 - fraction(band));
  sums[face_count + static_cast<size_t>(band) + 1] += seen * fraction(band);
}

// With no neighbor in sight, all that can hide a body's sky is the body itself.
Sums prior(Rgb level_light, const stage::Material& material, float weight) {
  Sums sums;
  sums.fill(weight * Vec4(level_light * material.color, 1));
  return sums;
}

// For each node, the sum of those within two of it along every axis.
std::vector<Sums> pooled_widely(const CrowdLattice& lattice, std::vector<Sums> sums) {
  std::vector<Sums> wider(sums.size());
  size_t stride = 1;
  for (int axis = 0; axis < 3; stride *= lattice.size[axis++], sums.swap(wider)) {
    const auto length = static_cast<size_t>(lattice.size[axis]);
    run_chunks(sums.size(), 1024, [&](size_t begin, size_t end) {
      for (size_t node = begin; node < end; ++node) {
        const size_t at = node / stride % length;
        wider[node] = {};
        for (size_t other = std::max<size_t>(at, 2) - 2; other < std::min(at + 3, length); ++other)
          for (size_t face = 0; face < wider[node].size(); ++face)
            wider[node][face] += sums[node + (other - at) * stride][face];
      }
    });
  }
  return sums;
}

// What one of a member's paths found.
struct Seen {
  Vec3 way;
  Rgb light;
  uint32_t member;
  float weight;
  bool of_crowd;
};

// The few paths that find a bright spot on a neighbor carry half of the light, and would make it flicker. So a node
// keeps only the dim part of its own, and scales that by what the bright part adds among the nodes all round.
std::vector<Sums> pooled_at(const CrowdLattice& lattice, std::span<const Seen> seen,
                            const std::function<Vec3(size_t)>& center) {
  double total = 0;
  for (const Seen& one : seen) total += luminance(one.light);
  const auto dim_limit = static_cast<float>(1.5 * total / static_cast<double>(seen.size() + 1)) + 1e-20F;
  std::vector<Sums> pooled(lattice.nodes());
  std::vector<Sums> bright(lattice.nodes());
  pool_at_nodes(
      lattice, seen.size(), [&](size_t index) { return center(seen[index].member); },
      [&](size_t index, Vec3 point) {
        const Seen& one = seen[index];
        const float dim = one.of_crowd ? dim_limit / std::max(dim_limit, luminance(one.light)) : 1;
        lattice.around(point, [&](size_t node, float weight) {
          add_light(pooled[node], one.way, Vec4(one.light * dim, 1) * (one.weight * weight));
          if (dim < 1) add_light(bright[node], one.way, Vec4(one.light, 0) * ((1 - dim) * one.weight * weight));
        });
      });
  bright = pooled_widely(lattice, std::move(bright));
  const std::vector<Sums> dim = pooled_widely(lattice, pooled);
  run_chunks(pooled.size(), 1024, [&](size_t begin, size_t end) {
    for (size_t node = begin; node < end; ++node)
      for (size_t face = 0; face < pooled[node].size(); ++face)
        pooled[node][face] *= Vec4(1.0F + Rgb(bright[node][face]) / (Rgb(dim[node][face]) + 1e-20F), 1);
  });
  return pooled;
}

}  // namespace

Surroundings own_surroundings(const Gatherer& paths, uint32_t actor, int rays) {
  const Actor& giant = paths.cast.actors()[actor];
  Sums sums =
      prior(0.5F * paths.level_light(giant.position.y), paths.cast.material(giant), 0.004F * static_cast<float>(rays));
  std::vector<Bounce> bounces;
  look_around(paths, actor, static_cast<float>(rays), 0, 1, 0, bounces);
  paths.follow(bounces);
  for (const Bounce& bounce : bounces) add_light(sums, bounce.ray.direction, Vec4(bounce.light, 1));
  return means_of(sums);
}

std::vector<Surroundings> crowd_surroundings(const Gatherer& paths, const Crowd& crowd, const Acuity& acuity,
                                             std::span<const Standing> standings, int rays, bool glints) {
  constexpr size_t chunk = 256;
  constexpr float most_at_finest = 25000;
  const size_t count = crowd.members.size();
  // With the glints taken out, what is left varies more slowly. A huge crowd pools more widely, at no more cost.
  const float lengths = glints ? 5 : 2.5F;
  const CrowdLattice lattice(
      crowd, coarsened(lengths, 0.8F * lengths * std::cbrt(static_cast<float>(count) / most_at_finest)));
  const auto actor = [&](size_t member) -> const Actor& { return paths.cast.actors()[crowd.members[member]]; };
  const auto center = [&](size_t member) { return actor(member).center(); };

  std::vector<float> company(lattice.nodes());
  pool_at_nodes(lattice, count, center, [&](size_t /*member*/, Vec3 point) {
    lattice.around(point, [&](size_t node, float weight) { company[node] += weight; });
  });

  std::vector<std::vector<Seen>> by_chunk(divide_up(count, chunk));
  run_chunks(count, chunk, [&](size_t begin, size_t end) {
    std::vector<Bounce> bounces;
    for (size_t member = begin; member < end; ++member) {
      float sharers = 2;
      lattice.around(center(member), [&](size_t node, float weight) { sharers += company[node] * weight; });
      // Noise shows less on one that is small in the picture, or mostly in the open.
      const float worth = std::clamp(actor(member).length / (30 * acuity.footprint(center(member))), 0.25F, 1.0F) *
                          std::clamp(2 - 2 * standings[member].exposure, 0.2F, 1.0F);
      look_around(paths, crowd.members[member], static_cast<float>(rays) * worth / sharers, standings[member].glinting,
                  crowd.glint_reach(), static_cast<uint32_t>(member), bounces);
    }
    paths.follow(bounces);
    for (const Bounce& bounce : bounces)
      by_chunk[begin / chunk].push_back({bounce.ray.direction, bounce.light, bounce.owner,
                                         saturate(10 * standings[bounce.owner].exposure + 0.02F),
                                         paths.cast.actors()[bounce.hit.body].role == Role::crowd});
  });
  std::vector<Seen> seen;
  for (std::vector<Seen>& some : by_chunk) append(seen, std::move(some));

  const std::vector<Sums> pooled = pooled_at(lattice, seen, center);

  const Rgb level_light = paths.level_light(crowd.core.center().y);
  std::vector<Surroundings> all;
  // The giants come after.
  all.reserve(paths.cast.actors().size());
  all.resize(count);
  run_chunks(count, 1024, [&](size_t begin, size_t end) {
    for (size_t member = begin; member < end; ++member) {
      Sums sums = prior(level_light, paths.cast.material(actor(member)), 0.01F);
      lattice.around(actor(member).center(), [&](size_t node, float weight) {
        for (size_t face = 0; face < sums.size(); ++face) sums[face] += pooled[node][face] * weight;
      });
      all[member] = means_of(sums);
    }
  });
  return all;
}

}  // namespace throng::render
