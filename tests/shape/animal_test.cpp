#include "config/yaml.h"
#include "shape/anatomy.h"
#include "support/catch.h"

namespace throng::shape {
namespace {

Body built(const std::string& kind) {
  return config::read<std::shared_ptr<const BodyPlan>>(
             config::parse_yaml(fmt::format("{{type: {}, length: 1}}", kind), "body.yaml"), {}, body_kinds())
      ->build();
}

// Of the posed vertices whose resting place is within a stretch of the body, counted from the nose.
Box extent(const Body& body, float phase, const Gesture& gesture, float from = 0, float to = 1) {
  const Vertices posed = body.pose(body.mesh, {phase, 0}, {{}, gesture});
  Box box;
  for (size_t vertex = 0; vertex < posed.positions.size(); ++vertex)
    if (const float along = 0.5F - body.mesh.rest.positions[vertex].z; along >= from && along <= to)
      box.grow(posed.positions[vertex]);
  return box;
}

}  // namespace

TEST_CASE("every animal is as long as it says, symmetric, and sound in any pose") {
  const Body body = built(GENERATE("shark", "dolphin", "whale", "bird"));
  const Box rest = body.mesh.bounds();
  CHECK(rest.size().z == Approx(1).margin(0.015));
  CHECK(rest.center().x == Approx(0).margin(1e-5));
  for (const Mesh* mesh : {&body.mesh, &*body.close_up}) {
    const Vertices posed = body.pose(*mesh, {0.3F, 0.8F}, {{}, {1, 1, 1, 1, 1}});
    for (size_t vertex = 0; vertex < posed.positions.size(); ++vertex) {
      REQUIRE(glm::length(posed.positions[vertex]) < 1.2F);
      REQUIRE(glm::length(posed.normals[vertex]) == Approx(1).margin(1e-3));
    }
  }
}

TEST_CASE("a shark beats sideways, and dolphins and whales up and down") {
  for (const std::string kind : {"shark", "dolphin", "whale"}) {
    const Body body = built(kind);
    Box swept;
    for (int step = 0; step < 8; ++step) swept.grow(extent(body, static_cast<float>(step) / 8, {}, 0.95F, 1).center());
    CAPTURE(kind);
    CHECK(swept.size()[kind == "shark" ? 0 : 1] > 0.1F);
    CHECK(swept.size()[kind == "shark" ? 1 : 0] < 0.01F);
  }
}

TEST_CASE("a whale's jaw drops and its throat swells, and a bird's wings beat and fold") {
  const Body whale = built("whale");
  CHECK(extent(whale, 0, {.gape = 1}, 0, 0.03F).size().y > extent(whale, 0, {}, 0, 0.03F).size().y + 0.12F);
  CHECK(extent(whale, 0, {.swell = 1}, 0.25F, 0.4F).low.y < extent(whale, 0, {}, 0.25F, 0.4F).low.y - 0.05F);
  CHECK(glm::length(extent(whale, 0, {.gape = 1, .swell = 1}, 0.75F, 1).size() -
                    extent(whale, 0, {}, 0.75F, 1).size()) < 1e-5F);

  const Body bird = built("bird");
  CHECK(extent(bird, 0, {.vigor = 0}).size().x > 1.9F);
  CHECK(extent(bird, 0, {.fold = 1, .vigor = 0}).size().x < 0.45F);
  CHECK(extent(bird, 0.3F, {}).high.y > 0.5F);
  CHECK(extent(bird, 0.8F, {}).low.y < -0.4F);
}

TEST_CASE("a profile passes through its points, and never overshoots them") {
  const Profile profile({0, 1, 1.1F, 3, 4}, {0, 0, 5, 6, 2});
  CHECK(profile(1.1F) == Approx(5));
  for (int step = 0; step <= 400; ++step) {
    const float value = profile(static_cast<float>(step) / 100);
    REQUIRE((value >= 0 && value <= 6 && (step > 100 || value == 0)));
  }
}

}  // namespace throng::shape
