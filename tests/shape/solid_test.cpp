#include "shape/solid.h"

#include "base/random.h"
#include "config/yaml.h"
#include "shape/fixture/fixture.h"
#include "support/catch.h"

namespace throng::shape {
namespace {

std::shared_ptr<const Fixture> fixture(const std::string& yaml) {
  return config::read<std::shared_ptr<const Fixture>>(config::parse_yaml(yaml, ""), {}, fixture_kinds());
}

}  // namespace

TEST_CASE("a mesh answers as the solid that it is of, whichever way it is wound") {
  const bool box = GENERATE(true, false);
  Mesh mesh = fixture(box ? "{size: [2, 3, 1]}" : "{type: cylinder, size: [2, 3, 2]}")->solid();
  const auto exact = config::read<std::shared_ptr<const Collider>>(
      config::parse_yaml(box ? "{type: box, size: [2, 3, 1]}" : "{type: cylinder, height: 3}", ""), {},
      collider_kinds());
  if (GENERATE(true, false))
    for (Triangle& triangle : mesh.triangles) std::swap(triangle[0], triangle[1]);
  const Solid solid(mesh);
  for (uint64_t trial = 0; trial < 300; ++trial) {
    const Vec3 point = 4.0F * Key(trial).in_cube() - 2.0F;
    const Collider::Nearest truth = exact->nearest(point);
    CHECK(solid.nearest(point, infinity).value().distance == Approx(truth.distance).margin(1e-3));
    CHECK(solid.nearest(point, 0.3F).has_value() == (std::abs(truth.distance) < 0.3F));
    const Vec3 way = -glm::normalize(point);
    CHECK(exact->nearest(point + way * solid.hit(point, way, infinity).value().distance).distance ==
          Approx(0).margin(1e-3));
    CHECK(!solid.hit(point, way, 0.99F * std::abs(truth.distance) - 1e-3F));
  }
}

TEST_CASE("an open mesh has no inside") {
  const Solid sheet(fixture("{type: plane}")->solid());
  CHECK(sheet.nearest({0, -0.2F, 0}, 1).value().distance == 0.2F);
  CHECK(sheet.nearest({0, -0.2F, 0}, 1).value().outward == -world_up);
}

TEST_CASE("a fixture's solid holds it, but for the tips of its leaves") {
  const std::string yaml =
      GENERATE("{type: rock}", "{type: rock, seed: 7, layers: 1, worn: 0}", "{type: sand, rise: 0.2}", "{type: plant}",
               "{type: plant, stalk: 0.3, lean: 40, droop: 60}", "{type: plant, leaves: 20}");
  const auto made = fixture(yaml);
  const Solid solid(made->solid());
  const Mesh mesh = made->build(33.3).mesh;
  float outside = 0;
  for (const Vec3 position : mesh.rest.positions)
    outside = std::max(outside, solid.nearest(position, infinity).value().distance);
  CAPTURE(yaml);
  CHECK(outside < (made->sways() ? 0.05F : 0.002F) * largest(mesh.bounds().size()));
  CHECK(largest(solid.bounds().size() / mesh.bounds().size()) < 1.6F);
}

TEST_CASE("a plant sways smoothly from a root that stays put") {
  const auto plant = fixture("{type: plant, stems: 1}");
  const auto at = [&](double time) { return plant->build(time).mesh.rest.positions; };
  CHECK(at(0)[1] == at(2)[1]);
  CHECK(glm::length(at(0).back() - at(2).back()) > 0.01F);
  CHECK(glm::length(at(5000).back() - at(5000.01).back()) < 0.002F);
}

}  // namespace throng::shape
