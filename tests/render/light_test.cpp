#include "render/wide/light-inl.h"
#include "render/wide/surface-inl.h"
#include "support/catch.h"

namespace throng::render::HWY_NAMESPACE {
namespace {

Light under_water(double time = 0) { return {{.sky = {}, .sun = {}, .water = stage::Water{}}, time}; }

}  // namespace

TEST_CASE("a mirror's lobe neither loses nor gains light, and its draws agree with its weights") {
  const float roughness = GENERATE(0.3F, 0.6F, 1.0F);
  const float rise = GENERATE(0.05F, 0.5F, 1.0F);
  const Lobe lobe(Vec3(0, 0, 1), on_cone(rise, 0.1F), roughness);
  constexpr int count = 100000;
  glm::dvec4 by_weight(0);
  glm::dvec4 by_draw(0);
  for (int first = 0; first < count; first += packet_size) {
    const Wide2 even = lattice_points(lane_numbers() + first, count);
    const Wide3 direction = on_cone(even.x, even.y);
    const Wide weight = lobe.weight(direction);
    const Lobe::Draw draw = lobe.draw(even);
    for (const size_t lane : all_lanes) {
      by_weight += Vec4(direction[lane], 1) * (weight[lane] * 2 * pi / count);
      by_draw += Vec4(draw.direction[lane], 1) * (draw.share[lane] / count);
    }
  }
  CHECK(by_weight.w == Approx(1).epsilon(0.005));
  CHECK(glm::length(by_weight - by_draw) < 0.01);
}

TEST_CASE("each draw of a sampler puts one point in every cell") {
  for (int draw = 0; draw < 3; ++draw) {
    std::array<int, 64> cells{};
    for (uint32_t path = 0; path < 64; ++path) {
      Sampler sampler(7, path);
      for (int skipped = 0; skipped < draw; ++skipped) sampler.next();
      const Int2 cell(sampler.next() * 8.0F);
      ++cells.at(cell.y * 8 + cell.x);
    }
    CHECK(std::ranges::count(cells, 1) == 64);
  }
}

TEST_CASE("a packet's exponentials, logarithms and circles are as exact as they say") {
  for (uint64_t trial = 0; trial < 500; ++trial) {
    const float x = Key(trial).between(-20, 20);
    CHECK(exp(Wide(x))[0] == Approx(std::exp(x)).epsilon(1e-4));
    CHECK(log2(Wide(std::exp2(x)))[0] == Approx(x).margin(0.008));
    const Wide2 round = on_circle(Wide(x));
    CHECK(round.x[0] == Approx(std::cos(2 * std::numbers::pi * x)).margin(2e-5));
    CHECK(round.y[0] == Approx(std::sin(2 * std::numbers::pi * x)).margin(2e-5));
  }
}

TEST_CASE("the sphere's chart goes there and back") {
  using Grid = SphereGrid<8, 4>;
  for (uint64_t trial = 0; trial < 500; ++trial) {
    const Vec3 direction = Key(trial).on_sphere();
    const Wide2 chart = chart_of(direction);
    CHECK(glm::length(direction_of({chart.x[0], chart.y[0]}) - direction) < 0.006F);
  }
  for (int cell = 0; cell < Grid::cells; ++cell)
    CHECK(glm::length(Grid::direction(cell) + Grid::direction(Grid::opposite(cell))) < 1e-5F);
}

TEST_CASE("the water's closed form is the same taken whole or in pieces") {
  const Light light = under_water();
  const stage::Water water;
  for (uint64_t trial = 0; trial < 50; ++trial) {
    const Rays rays = rays_from(Vec3(0, -3, 0), 0, Key(trial).on_sphere());
    const Veil whole = light.veil(rays, all_lanes, 6);
    const Veil further = light.veil(rays_from(rays.at(2), 0, rays.direction), all_lanes, 4);
    const Rgb pieces = light.veil(rays, all_lanes, 2).over(further.over(Rgb(0.1F)))[0];
    CHECK(glm::length(whole.over(Rgb(0.1F))[0] / pieces - 1.0F) < 1e-3F);
    CHECK(whole.kept[0].r == Approx(std::exp(-6 * (water.absorption.r + water.scatter.r))).epsilon(1e-4));
  }
}

TEST_CASE("open water is bright above and dark blue below, with the sky in a round window") {
  const Light light = under_water();
  const auto toward = [&](float degrees_up) {
    return light.open_sky(0, Vec3(0, std::sin(radians(degrees_up)), -std::cos(radians(degrees_up))))[0];
  };
  CHECK(luminance(toward(60)) > 3 * luminance(toward(20)));
  CHECK(luminance(toward(20)) > luminance(toward(-10)));
  CHECK(luminance(toward(-10)) > 3 * luminance(toward(-80)));
  CHECK(toward(-60).b / toward(-60).g > 1.5F * toward(10).b / toward(10).g);
  CHECK(light.toward_sun(true).y > glm::normalize(stage::Sun().toward).y);
}

TEST_CASE("caustics move the sun's light about without changing its total") {
  const Light now = under_water();
  const Light soon = under_water(0.5);
  double sum = 0;
  double change = 0;
  constexpr int count = 40000;
  for (int first = 0; first < count; first += packet_size) {
    const Wide2 even = lattice_points(lane_numbers() + first, count);
    const Wide3 at(200 * even.x, 0, 200 * even.y);
    sum += total(now.water()->caustic(at), all_lanes) / count;
    change += total(abs(now.water()->caustic(at) - soon.water()->caustic(at)), all_lanes) / count;
  }
  CHECK(sum == Approx(1).epsilon(0.02));
  CHECK(change > 0.2);
}

}  // namespace throng::render::HWY_NAMESPACE
