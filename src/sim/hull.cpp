#include "sim/hull.h"

namespace throng::sim {
namespace {

// From one ball to the next, which is convex.
struct Link {
  const Hull& hull;
  const Hull::Ball& from;
  const Hull::Ball& to;

  float extent(Vec3 way) const {
    return std::max(glm::dot(from.center, way) + hull.radius(from, way),
                    glm::dot(to.center, way) + hull.radius(to, way));
  }
};

// Two convex things are as far apart as the widest slab that fits between them.
Gap widest_slab(const Link& a, const Link& b, float enough) {
  Gap best{-infinity, world_up};
  const auto attempt = [&](Vec3 way) {
    way = normalize_or(way, world_up);
    const float width = -b.extent(-way) - a.extent(way);
    if (width <= best.width) return false;
    best = {width, way};
    return true;
  };
  const Vec3 nearest = gap_between(a.from.center, a.to.center, b.from.center, b.to.center);
  attempt(nearest);
  if (best.width >= enough) return best;
  const Vec3 along_a = a.to.center - a.from.center;
  const Vec3 along_b = b.to.center - b.from.center;
  for (const Vec3 way : {glm::cross(a.hull.up, along_a), glm::cross(b.hull.up, along_b), glm::cross(along_a, along_b),
                         nearest * Vec3(1, 0, 1)}) {
    attempt(way);
    attempt(-way);
  }
  float stride = 0.4F;
  for (int round = 0; round < 24 && best.width < enough && stride > 0.005F; ++round) {
    const Mat3 axes = basis_along(best.way);
    bool better = false;
    for (int side = 0; side < 9; ++side)
      if (side != 4) better = attempt(axes * Vec3(Vec2(side % 3 - 1, side / 3 - 1) * stride, 1)) || better;
    if (!better) stride /= 2.5F;
  }
  return best;
}

}  // namespace

Box Hull::bounds() const {
  Box box;
  for (const Ball& ball : balls) {
    const Vec3 reach(radius(ball, {1, 0, 0}), radius(ball, {0, 1, 0}), radius(ball, {0, 0, 1}));
    box.grow({ball.center - reach, ball.center + reach});
  }
  return box;
}

Gap gap_of(const Hull& a, const Hull& b, float enough) {
  Gap least{infinity, world_up};
  for (size_t one = 0; one < 2; ++one) {
    for (size_t other = 0; other < 2; ++other) {
      const Gap gap = widest_slab({a, a.balls[one], a.balls[one + 1]}, {b, b.balls[other], b.balls[other + 1]},
                                  std::min(enough, least.width));
      if (gap.width < least.width) least = gap;
    }
  }
  return least;
}

}  // namespace throng::sim
