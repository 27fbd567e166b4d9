#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

#include "base/random.h"
#include "render/wide/rays-inl.h"
#include "support/catch.h"

namespace throng::render::HWY_NAMESPACE {
namespace {

// Tumbling, swelling copies of one lumpy mesh, which itself deforms.
struct Jumble {
  explicit Jumble(uint64_t seed) {
    const Key key(seed);
    for (uint64_t vertex = 0; vertex < 48; ++vertex) {
      const Vec2 round = exact::circle(2 * pi * static_cast<float>(vertex % 8) / 8);
      mesh.rest.positions.push_back(Vec3(0.2F * round, 0.15F * static_cast<float>(vertex >> 3U)) +
                                    0.1F * key.with(vertex).in_cube());
      later.push_back(mesh.rest.positions.back() + 0.05F * key.with("later").with(vertex).on_sphere());
    }
    mesh.stitch(6, 8, true);
    tracer = Tracer(device, mesh.triangles, mesh.rest.positions, later);
    for (uint32_t name = 0; name < 150; ++name) {
      const Key own = key.with("copy").with(name);
      const shape::Placement open{4.0F * own.in_cube(), shape::about(own.on_sphere(), own.between(0, 6)),
                                  own.with(1).between(0.3F, 1.5F)};
      const shape::Placement move{0.2F * own.with(2).on_sphere(),
                                  shape::about(own.with(3).on_sphere(), own.with(4).between(0, 2)),
                                  own.with(5).between(0.8F, 1.2F)};
      copies.push_back({&tracer, open, name % 3 == 0 ? open : open.apply(move), name});
      if (name % 10 == 0) copies.back().open = copies.back().close = {open.position};
    }
    troupe = Troupe(device, copies.size(), [&](size_t index) { return copies[index]; });
  }

  // By trying every triangle of every copy.
  Hit nearest(const Ray& ray) const {
    Hit best;
    for (const Troupe::Copy& copy : copies) {
      const shape::Placement now = shape::blend(copy.open, copy.close, ray.time);
      for (uint32_t index = 0; index < mesh.triangles.size(); ++index) {
        const auto corner = [&](size_t which) {
          const uint32_t vertex = mesh.triangles[index][which];
          return now.apply(glm::mix(mesh.rest.positions[vertex], later[vertex], ray.time));
        };
        Hit hit{copy.name, index};
        if (glm::intersectRayTriangle(ray.origin, ray.direction, corner(0), corner(1), corner(2), hit.corners,
                                      hit.distance) &&
            hit.distance > 0 && hit.distance < std::min(best.distance, ray.reach))
          best = hit;
      }
    }
    return best;
  }

  Device device;
  shape::Mesh mesh;
  std::vector<Vec3> later;
  Tracer tracer;
  std::vector<Troupe::Copy> copies;
  Troupe troupe;
};

Packet<Ray> rays_within(Key key, float spread) {
  // Some run along an axis, where a beam's sides slope both ways.
  const Vec3 way = key.uniform() < 0.3F ? Vec3(0, 0, 1) : key.with("way").on_sphere();
  Packet<Ray> rays{};
  for (size_t lane = 0; lane < packet_size; ++lane) {
    const Key own = key.with("lane").with(lane);
    rays[lane] = {4.0F * key.in_cube() - way * key.with("back").between(0, 4) + spread * own.on_sphere(),
                  own.with(2).uniform(), glm::normalize(way + spread * own.with(3).on_sphere()),
                  lane % 2 == 0 ? infinity : 3.0F};
  }
  return rays;
}

void check_same(const Hit& found, const Hit& wanted) {
  REQUIRE(found.body == wanted.body);
  if (!wanted) return;
  CHECK(found.triangle == wanted.triangle);
  CHECK(found.distance == Approx(wanted.distance).margin(1e-4));
  CHECK(glm::length(found.corners - wanted.corners) < 0.01F);
}

}  // namespace

TEST_CASE("beams and lone rays find what trying every triangle finds, however the copies move") {
  const float spread = GENERATE(0.0F, 0.01F, 0.2F, 2.0F);
  const Jumble jumble(static_cast<uint64_t>(100 * spread));
  int hit_count = 0;
  for (uint64_t trial = 0; trial < 25; ++trial) {
    const Packet<Ray> each = rays_within(Key(trial), spread);
    const Rays rays = rays_of(each, all_lanes);
    const Hits hits = nearest(jumble.troupe, rays, all_lanes);
    const Lanes dark = blocked(jumble.troupe, rays, all_lanes);
    for (const size_t lane : all_lanes) {
      CAPTURE(spread, trial, lane);
      const Hit wanted = jumble.nearest(each[lane]);
      check_same(hits[lane], wanted);
      check_same(jumble.troupe.nearest(each[lane]), wanted);
      CHECK(dark.has(lane) == static_cast<bool>(wanted));
      CHECK(jumble.troupe.blocked(each[lane]) == static_cast<bool>(wanted));
      // Whatever company it is in.
      CHECK(nearest(jumble.troupe, rays, Lanes(1U << lane)).distance[lane] == hits.distance[lane]);
      hit_count += wanted ? 1 : 0;
    }
  }
  CHECK(hit_count > 60);
}

TEST_CASE("of two copies in one place the first is hit, and one that is nowhere is left out") {
  Jumble jumble(1);
  const Troupe::Copy one = jumble.copies[1];
  const Troupe troupe(jumble.device, 40, [&](size_t index) {
    Troupe::Copy copy{one.mesh, one.open, one.open, static_cast<uint32_t>(39 - index)};
    if (copy.name == 0) copy.open.position.x = copy.close.position.x = std::nanf("");
    return copy;
  });
  const Ray ray{one.open.apply(Vec3(-3, 0.05F, 0.4F)), 0.5F, one.open.rotation * Vec3(1, 0, 0)};
  CHECK(troupe.nearest(ray).body == 1);
  CHECK(nearest(troupe, rays_from(ray.origin, ray.time, ray.direction), Lanes(1))[0].body == 1);
}

}  // namespace throng::render::HWY_NAMESPACE
