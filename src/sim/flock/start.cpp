#include "sim/flock/start.h"

#include "sim/flock/annulus.h"

namespace throng::sim {
namespace {

// A space that grows with the count.
struct Volume : Start {
  Vec3 center{0};
  float density = 120;

  void describe(config::Table& table) override {
    table.position("center", center, "Its middle");
    table.add("density", density, "Agents in it, which sets its size").range(1e-6, 1e9).unit("per cubic m");
  }

  float volume(size_t count) const { return static_cast<float>(count) / density; }
};

struct Ball final : Volume {
  std::optional<float> radius;

  void describe(config::Table& table) override {
    Volume::describe(table);
    table.add("radius", radius, "Its size, whatever the count").range(0, 1e5).unit("m").by_default("from density");
  }

  Spot place(Key key, size_t count) const override {
    const float reach = radius.value_or(exact::cbrt(volume(count) * 0.75F / pi));
    return {center + key.with("way").on_sphere() * (reach * exact::cbrt(key.with("depth").uniform())),
            key.with("heading").on_sphere()};
  }
};

struct Ring final : Volume {
  float hole = 0.3F;
  bool clockwise = false;

  void describe(config::Table& table) override {
    Volume::describe(table);
    table.add("hole", hole, "Width of the hole, as a share of the whole").range(0, 0.95);
    table.add("clockwise", clockwise, "The way round, seen from above");
  }

  Spot place(Key key, size_t count) const override {
    const float ratio = (1 + hole) / (1 - hole);
    const float tube = exact::cbrt(volume(count) / (2 * pi * pi * ratio));
    const Vec2 around = key.with("around").on_circle();
    const Vec2 within = key.with("tube").on_circle() * (tube * std::sqrt(key.with("depth").uniform()));
    const Vec3 outward(around.x, 0, around.y);
    const Vec3 onward = glm::cross(world_up, outward) * (clockwise ? -1.0F : 1.0F);
    return {center + outward * (ratio * tube + within.x) + world_up * within.y,
            glm::normalize(onward + 0.3F * key.with("heading").on_sphere())};
  }
};

struct Disc final : Start {
  Vec3 center{0};
  float radius = 5;

  void describe(config::Table& table) override {
    table.position("center", center, "Its middle");
    table.add("radius", radius, "Its size").range(0, 1e5).unit("m");
  }

  Spot place(Key key, size_t /*count*/) const override {
    const Vec2 at = key.with("way").on_circle() * (radius * std::sqrt(key.with("depth").uniform()));
    const Vec2 heading = key.with("heading").on_circle();
    return {center + Vec3(at.x, 0, at.y), {heading.x, 0, heading.y}};
  }
};

struct Belt final : Start {
  Annulus annulus;

  void describe(config::Table& table) override { annulus.describe(table); }

  Spot place(Key key, size_t /*count*/) const override {
    const Mat3 axes = basis_along(glm::normalize(annulus.axis));
    const Vec3 out = axes * Vec3(key.with("way").on_circle(), 0);
    return {annulus.center + annulus.lane(out, axes[2], key.in_cube()), glm::cross(axes[2], out)};
  }
};

}  // namespace

const config::Kinds<Start>& start_kinds() {
  using Kind = config::Kind<Start>;
  static const config::Kinds<Start> kinds{
      {
          Kind::of<Ball>("ball", "Scattered through a ball, heading every way"),
          Kind::of<Ring>("ring", "In a level ring, heading round it, which shortens a mill's warm-up"),
          Kind::of<Belt>("belt", "Already going round, as `orbit` has them"),
          Kind::of<Disc>("disc",
                         "All at one height and heading level; with level 1 and error 0 they stay so, as a herd does"),
      },
      "ball"};
  return kinds;
}

}  // namespace throng::sim
