#include "shape/collider.h"

namespace throng::shape {
namespace {

struct Sphere final : Collider {
  Vec3 center{0};
  float radius = 1;

  void describe(config::Table& table) override {
    table.position("center", center, "Its middle").cueable();
    table.add("radius", radius, "Its radius").range(0, 1e5).unit("m").cueable();
  }

  Nearest nearest(Vec3 point) const override {
    const float reach = glm::length(point - center);
    return {reach - radius, reach > 1e-12F ? (point - center) / reach : world_up};
  }
};

struct Cuboid final : Collider {
  Vec3 center{0};
  Vec3 size{2};

  void describe(config::Table& table) override {
    table.position("center", center, "Its middle").cueable();
    table.add("size", size, "Its width, height and depth").range(0, 1e5).unit("m").cueable();
  }

  Nearest nearest(Vec3 point) const override {
    const Vec3 offset = point - center;
    const Vec3 side(std::copysign(1.0F, offset.x), std::copysign(1.0F, offset.y), std::copysign(1.0F, offset.z));
    const Vec3 beyond = glm::abs(offset) - 0.5F * size;
    if (const float most = largest(beyond); most <= 0) {
      Vec3 outward(0);
      for (int axis = 2; axis >= 0; --axis)
        if (beyond[axis] == most) outward = Mat3(1)[axis] * side;
      return {most, outward};
    }
    const Vec3 gap = glm::max(beyond, 0.0F) * side;
    return {glm::length(gap), normalize_or(gap, world_up)};
  }
};

struct Cylinder final : Collider {
  Vec3 center{0};
  float radius = 1;
  float height = 2e5F;

  void describe(config::Table& table) override {
    table.position("center", center, "Its middle").cueable();
    table.add("radius", radius, "Its radius").range(0, 1e5).unit("m").cueable();
    table.add("height", height, "From end to end").range(0, 2e5).unit("m").by_default("endless").cueable();
  }

  Nearest nearest(Vec3 point) const override {
    const Vec3 offset = point - center;
    const float reach = std::sqrt(square(offset.x) + square(offset.z));
    const Vec3 outward = reach > 1e-12F ? Vec3(offset.x, 0, offset.z) / reach : Vec3(1, 0, 0);
    const Vec3 endward(0, std::copysign(1.0F, offset.y), 0);
    const Vec2 beyond(reach - radius, std::abs(offset.y) - 0.5F * height);
    if (beyond.x > 0 && beyond.y > 0)
      return {glm::length(beyond), glm::normalize(outward * beyond.x + endward * beyond.y)};
    return beyond.x > beyond.y ? Nearest{beyond.x, outward} : Nearest{beyond.y, endward};
  }
};

}  // namespace

const config::Kinds<Collider>& collider_kinds() {
  using Kind = config::Kind<Collider>;
  static const config::Kinds<Collider> kinds{{
                                                 Kind::of<Sphere>("sphere", "A ball"),
                                                 Kind::of<Cuboid>("box", "A box along the scene's axes"),
                                                 Kind::of<Cylinder>("cylinder", "An upright cylinder"),
                                             },
                                             "sphere"};
  return kinds;
}

}  // namespace throng::shape
