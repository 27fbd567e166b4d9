#include "render/wide/light-inl.h"
#include "stage/bubbles.h"
#include "support/catch.h"
#include "support/frenzy.h"

namespace throng::render::HWY_NAMESPACE {
namespace {

// A still, clear sea, with a small red box somewhere.
const char* const calm = R"(
layout: {type: perspective, size: [41, 41], fov: 6}
environment:
  sky: {clouds: 0}
  sun: {toward: [0, 1, 0.3], angle: 0}
  water: {surface: 0, swell: 0, ripples: 0, specks: 0, caustics: 0, shafts: 0, absorption: [0.02, 0.02, 0.02], scatter: [0.002, 0.01, 0.02]}
props: {box: {shape: {type: box, size: [0.2, 0.2, 0.2]}, material: {color: [1, 0, 0]}}}
render: {reference_samples: 16}
)";

// Whether the box is in the middle of the view, at every quality.
bool box_shows(const std::string& eye, const std::string& aim, const std::string& box) {
  const job::Take take =
      test::take_of(calm, {"camera.position=" + eye, "camera.look_at=" + aim, "props.box.position=" + box});
  const auto red = [&](Quality quality) {
    const media::Image image = test::render_frame(take, quality);
    const Rgb middle = image[{20, 20}];
    const Rgb corner = image[{0, 0}];
    return middle.r / (middle.b + 1e-6F) > 1.5F * corner.r / corner.b;
  };
  CHECK(red(Quality::final) == red(Quality::reference));
  return red(Quality::final);
}

stage::Environment environment_of(const std::vector<std::string>& sets) {
  return test::take_of(calm, sets).scene().environment;
}

}  // namespace

// A ray at 30 degrees from the vertical under water is at 41.8 in air.
TEST_CASE("a body is seen through the surface where Snell's law puts it, from below and from above") {
  CHECK(box_shows("[-1.1547,-2,0]", "[0,0,0]", "[1.788,2,0]"));
  CHECK(!box_shows("[-1.1547,-2,0]", "[0,0,0]", "[1.1547,2,0]"));
  CHECK(box_shows("[1.788,2,0]", "[0,0,0]", "[-1.1547,-2,0]"));
  CHECK(!box_shows("[1.788,2,0]", "[0,0,0]", "[-1.788,-2,0]"));
}

TEST_CASE("outside its window the surface mirrors what is under it, and hides what is over it") {
  CHECK(box_shows("[-2,-1,0]", "[0,0,0]", "[2,-1,0]"));
  CHECK(!box_shows("[-2,-1,0]", "[0,0,0]", "[2,1,0]"));

  const Light light(environment_of({}), 0);
  const auto sky_share = [&](float degrees) {
    const Vec3 way(std::sin(radians(degrees)), std::cos(radians(degrees)), 0);
    return light.water()->cross(rays_from(Vec3(0, -2, 0), 0, way), all_lanes, true).legs[Crossing::dry].share[0];
  };
  CHECK(sky_share(0) == Approx(0.98 * 1.333 * 1.333).epsilon(0.002));
  CHECK(sky_share(48.3F) > 0.3F);
  CHECK(sky_share(48.9F) == 0);
}

TEST_CASE("a ray from the camera meets the swell where it is, and the swell is about as high as it says") {
  const Sea sea(*environment_of({"environment.water.swell=1"}).water, 3);
  Box heights;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const bool from_air = seed % 2 == 0;
    const Vec2 aside = Key(seed).on_circle();
    const Ray ray{Key(seed).in_cube() * Vec3(80, 0, 80) + Vec3(0, from_air ? 4 : -4, 0), 0,
                  glm::normalize(Vec3(aside.x, from_air ? -1 : 1, aside.y))};
    const Lanes dry = from_air ? all_lanes : Lanes();
    const float distance = sea.distance_to_swell(rays_from(ray.origin, 0, ray.direction), dry)[0];
    REQUIRE(sea.in_air(ray.at(distance - 0.1F), all_lanes).has(0) == from_air);
    REQUIRE(sea.in_air(ray.at(distance + 0.1F), all_lanes).has(0) != from_air);
    heights.grow(ray.at(distance));
  }
  CHECK(heights.size().y == Approx(1.2).margin(0.4));
}

TEST_CASE("each type of water dims daylight as Jerlov's does, and a key beside the type overrides it") {
  const auto fading = [](const std::string& water) {
    return -glm::log(Light(environment_of({"environment.water=" + water}), 0).water()->fade(1)[0]);
  };
  CHECK(glm::length(fading("{type: I}") - Vec3(0.357F, 0.060F, 0.019F)) < 1e-3F);
  CHECK(glm::length(fading("{type: 3C}") - Vec3(0.478F, 0.211F, 0.288F)) < 1e-3F);
  CHECK(environment_of({"environment.water={type: ii}"}).water->scatter == Vec3(0.164F, 0.184F, 0.195F));
  CHECK(environment_of({"environment.water={absorption: [1, 1, 1], type: ii}"}).water->absorption == Vec3(1));
}

TEST_CASE("bubbles wobble as they rise, and end at the surface without a pop") {
  const std::array puffs{stage::Puff{{0, -3, 0}, {0, -3, 0}, 0.05F, 0, 200, 7, 0}};
  const auto at = [&](int frame) {
    return stage::bubbles(puffs, Vec2(static_cast<float>(frame) / 60), 0, {0, -3, 5})[0].instances;
  };
  const uint32_t id = at(30).at(0).id;
  std::vector<shape::Placement> path;
  for (int frame = 30; frame < 800; ++frame)
    for (const stage::Instance& bubble : at(frame))
      if (bubble.id == id) path.push_back(bubble.open.placement);
  int swerves = 0;
  for (size_t step = 2; step < path.size(); ++step) {
    const Vec3 move = path[step].position - path[step - 1].position;
    const Vec3 last = path[step - 1].position - path[step - 2].position;
    REQUIRE((move.y > 0 && path[step].position.y < 0));
    swerves += glm::dot(Vec2(move.x, move.z), Vec2(last.x, last.z)) < 0 || move.x * last.x < 0 ? 1 : 0;
  }
  CHECK(path.back().position.y > -1.5F);
  CHECK(swerves > 5);
  CHECK(path.back().scale < 0.2F * path.front().scale);
}

TEST_CASE("final matches the reference on large animals, from under the water and from over it") {
  const std::string camera = GENERATE("{track: dolphins, position: [0, 0, 7], look_at: [0, 0, 0]}",
                                      "{position: [0, 3, 8], look_at: [0, 0, 0]}");
  const job::Take take = test::frenzy(
      {"dolphins", "gannets"}, 1, false,
      {"populations.pilchard.count=1500", "warm_up=25", "camera=" + camera, "render.reference_samples=64",
       camera.starts_with("{track") ? "layout={size: [128, 72], fov: 50}" : "layout={size: [128, 72], fov: 8}"});
  CAPTURE(camera);
  CHECK(test::decibels(test::render_frame(take, Quality::final), test::render_frame(take, Quality::reference)) > 32);
}

}  // namespace throng::render::HWY_NAMESPACE
