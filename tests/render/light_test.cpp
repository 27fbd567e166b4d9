#include "render/light.h"

#include "render/sphere_grid.h"
#include "render/surface.h"
#include "support/catch.h"

namespace throng::render {
namespace {

Light under_water(double time = 0) { return {{.sky = {}, .sun = {}, .water = stage::Water{}}, time}; }

}  // namespace

TEST_CASE("a mirror's lobe neither loses nor gains light, and its draws agree with its weights") {
  const float roughness = GENERATE(0.3F, 0.6F, 1.0F);
  const float rise = GENERATE(0.05F, 0.5F, 1.0F);
  const Lobe lobe({0, 0, 1}, on_cone(rise, 0.1F), roughness);
  constexpr int count = 100000;
  glm::dvec4 by_weight(0);
  glm::dvec4 by_draw(0);
  for (int index = 0; index < count; ++index) {
    const Vec2 even = lattice_point(index, count);
    const Vec3 direction = on_cone(even.x, even.y);
    by_weight += Vec4(direction, 1) * (lobe.weight(direction) * 2 * pi / count);
    const Lobe::Draw draw = lobe.draw(even);
    by_draw += Vec4(draw.direction, 1) * (draw.share / count);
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
    CHECK(std::count(cells.begin(), cells.end(), 1) == 64);
  }
}

TEST_CASE("the sphere's chart goes there and back") {
  using Grid = SphereGrid<8, 4>;
  for (uint64_t trial = 0; trial < 500; ++trial) {
    const Vec3 direction = Key(trial).on_sphere();
    CHECK(glm::length(direction_of(chart_of(direction)) - direction) < 0.006F);
  }
  for (int cell = 0; cell < Grid::cells; ++cell)
    CHECK(glm::length(Grid::direction(cell) + Grid::direction(Grid::opposite(cell))) < 1e-5F);
}

TEST_CASE("the water's closed form is the same taken whole or in pieces") {
  const Light light = under_water();
  const stage::Water water;
  for (uint64_t trial = 0; trial < 50; ++trial) {
    const Ray ray{{0, -3, 0}, 0, Key(trial).on_sphere()};
    const Veil whole = light.veil(ray, 6);
    const Rgb pieces = light.veil(ray, 2).over(light.veil({ray.at(2), 0, ray.direction}, 4).over(Rgb(0.1F)));
    CHECK(glm::length(whole.over(Rgb(0.1F)) / pieces - 1.0F) < 1e-3F);
    CHECK(whole.kept.r == Approx(std::exp(-6 * (water.absorption.r + water.scatter.r))).epsilon(1e-4));
  }
}

TEST_CASE("open water is bright above and dark blue below, with the sky in a round window") {
  const Light light = under_water();
  const auto toward = [&](float degrees_up) {
    return light.open_sky(0, {0, std::sin(radians(degrees_up)), -std::cos(radians(degrees_up))});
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
  for (int index = 0; index < count; ++index) {
    const Vec2 at = 200.0F * lattice_point(index, count);
    sum += now.water()->caustic({at.x, 0, at.y}) / count;
    change += std::abs(now.water()->caustic({at.x, 0, at.y}) - soon.water()->caustic({at.x, 0, at.y})) / count;
  }
  CHECK(sum == Approx(1).epsilon(0.02));
  CHECK(change > 0.2);
}

}  // namespace throng::render
