#include "render/bounce.h"

#include "render/sampling.h"
#include "render/tasks.h"

namespace throng::render {
namespace {

// Weighted sums of radiance, with the weight last: the faces, then the rings.
constexpr size_t face_count = 6;
using Sums = std::array<Vec4, face_count + Surroundings::bands>;

// A lattice, fixed in the scene, over the crowd's core.
class Lattice {
 public:
  Lattice(const Crowd& crowd, float lengths)
      : spacing_(coarsened(lengths * crowd.length, largest(crowd.core.size()) / 64)),
        origin_(glm::floor(crowd.core.low / spacing_)),
        size_(Int3(crowd.core.high / spacing_ - origin_) + 2) {}

  size_t nodes() const { return static_cast<size_t>(size_.x) * size_.y * size_.z; }

  // Calls visit(node, weight) for the eight nodes round a point.
  template <typename Visit>
  void around(Vec3 point, const Visit& visit) const {
    const Vec3 at = glm::clamp(point / spacing_ - origin_, Vec3(0), Vec3(size_) - 1.001F);
    const Int3 first(at);
    for (int corner = 0; corner < 8; ++corner) {
      const Int3 node = first + Int3(corner % 2, corner / 2 % 2, corner / 4);
      const Vec3 weights = 1.0F - glm::abs(at - Vec3(node));
      visit((static_cast<size_t>(node.z) * size_.y + node.y) * size_.x + node.x, weights.x * weights.y * weights.z);
    }
  }

 private:
  float spacing_;
  Vec3 origin_;
  Int3 size_;
};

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

// With a crowd, the sun on its near members is left to the glints.
void look_around(const Gatherer& paths, uint32_t self, float rays, const Crowd* glinting, uint32_t owner,
                 std::vector<Bounce>& bounces) {
  const Actor& actor = paths.cast.actors()[self];
  const uint32_t key = scramble(scramble(actor.batch) + actor.instance->id);
  for (uint32_t index = 0; static_cast<float>(index) + unit_float(key) < rays; ++index) {
    Sampler sampler(key, index);
    const Ray ray{actor.center(), 0.5F, on_sphere(sampler.next())};
    const Hit hit = first_outside_hit(paths.cast, ray, self);
    if (!hit) continue;
    const Actor& other = paths.cast.actors()[hit.body];
    const float counted = glinting != nullptr && other.role == Role::crowd
                              ? smoothstep(glinting->glint_reach(), 0.5F * glinting->glint_reach(),
                                           glm::length(other.center() - actor.center()))
                              : 0;
    bounces.push_back({ray, hit, sampler.key(), index, 1 - counted, owner});
  }
}

void add_bounces(const Gatherer& paths, std::span<Bounce> bounces, std::span<Sums> by_owner) {
  paths.follow(bounces);
  for (const Bounce& bounce : bounces) {
    Sums& sums = by_owner[bounce.owner];
    const Vec4 seen(bounce.light, 1);
    const Vec3 way = bounce.ray.direction;
    for (int axis = 0; axis < 3; ++axis) sums[2 * axis + (way[axis] > 0 ? 1 : 0)] += seen * square(way[axis]);
    const float band = Surroundings::band_of(way);
    sums[face_count + static_cast<size_t>(band)] += seen * (1 - fraction(band));
    sums[face_count + static_cast<size_t>(band) + 1] += seen * fraction(band);
  }
}

// With no neighbor in sight, all that can hide a body's sky is the body itself.
Sums prior(Rgb level_light, const stage::Material& material, float weight) {
  Sums sums;
  sums.fill(weight * Vec4(level_light * material.color, 1));
  return sums;
}

}  // namespace

Surroundings own_surroundings(const Gatherer& paths, uint32_t actor, int rays) {
  const Actor& giant = paths.cast.actors()[actor];
  Sums sums =
      prior(0.5F * paths.level_light(giant.position.y), paths.cast.material(giant), 0.004F * static_cast<float>(rays));
  std::vector<Bounce> bounces;
  look_around(paths, actor, static_cast<float>(rays), nullptr, 0, bounces);
  add_bounces(paths, bounces, {&sums, 1});
  return means_of(sums);
}

std::vector<Surroundings> crowd_surroundings(const Gatherer& paths, const Crowd& crowd,
                                             const std::vector<float>& exposures, int rays, bool glints) {
  const size_t count = crowd.members.size();
  // With the glints taken out, what is left varies more slowly.
  const Lattice lattice(crowd, glints ? 5 : 2.5F);
  const auto actor = [&](size_t member) -> const Actor& { return paths.cast.actors()[crowd.members[member]]; };

  std::vector<float> company(lattice.nodes());
  for (size_t member = 0; member < count; ++member)
    lattice.around(actor(member).center(), [&](size_t node, float weight) { company[node] += weight; });

  std::vector<Sums> own(count);
  run_chunks(count, 64, [&](size_t begin, size_t end) {
    std::vector<Bounce> bounces;
    for (size_t member = begin; member < end; ++member) {
      float sharers = 2;
      lattice.around(actor(member).center(), [&](size_t node, float weight) { sharers += company[node] * weight; });
      look_around(paths, crowd.members[member], static_cast<float>(rays) / sharers, glints ? &crowd : nullptr,
                  static_cast<uint32_t>(member), bounces);
    }
    add_bounces(paths, bounces, own);
  });

  std::vector<Sums> pooled(lattice.nodes());
  for (size_t member = 0; member < count; ++member) {
    lattice.around(actor(member).center(), [&](size_t node, float weight) {
      for (size_t face = 0; face < Sums().size(); ++face)
        pooled[node][face] += own[member][face] * (weight * saturate(10 * exposures[member] + 0.02F));
    });
  }

  const Rgb level_light = paths.level_light(crowd.core.center().y);
  std::vector<Surroundings> all(count);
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
