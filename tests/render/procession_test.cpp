#include "job/stager.h"
#include "render/renderer.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace throng::render {
namespace {

// One red character, who starts just left of where the middle two screens meet.
const char* const crossing = R"(
fps: 30
layout: led-concourse
camera: {position: [0, 1.6, 30], look_at: [0, 1.6, 0], flatten: 0.85}
environment: {sky: {color: [1, 1, 1]}, sun: {irradiance: 0}}
populations:
  parade:
    type: procession
    belt: {length: 30, width: 0}
    flow: {automatic: false, restlessness: 0}
    characters: {ada: {hue: 0, saturation: 1}}
cues: [{at: 0, do: spawn, name: ada, x: 4}]
)";

}  // namespace

TEST_CASE("a character crosses from one screen to the next without a jump") {
  const job::Take take = test::take_of(crossing, {"render.bounces=0"});
  const layout::Layout layout = take.scene().layout->build(0.5);
  const job::Stager stager(take);
  job::Player player(take);
  Renderer renderer(Quality::draft, layout);
  // Over both screens, the area that it covers and the middle of that, from their joint.
  std::vector<Vec2> seen;
  for (int frame = 126; frame <= 216; frame += 3) {
    std::array images{media::Image({100, 168}), media::Image({100, 168})};
    const std::array targets{Target{&layout.screens[2], {{640, 0}, {100, 168}}, images.data()},
                             Target{&layout.screens[3], {{0, 0}, {100, 168}}, &images[1]}};
    renderer.render(stager.snapshot(take.scene(), frame, player), take.scene().render, targets);
    Vec2 sum(0);
    for (size_t pixel = 0; pixel < 2 * images[0].pixels.size(); ++pixel) {
      const size_t side = pixel % 2;
      const float cover = 1 - images.at(side).pixels[pixel / 2].b;
      sum += Vec2(1, static_cast<float>(pixel / 2 % 100 + 100 * side) - 100) * cover;
    }
    seen.emplace_back(sum.x, sum.y / sum.x);
  }
  CHECK((seen.front().y < -35 && seen.back().y > 35));
  for (size_t index = 1; index < seen.size(); ++index) {
    CAPTURE(index);
    CHECK(seen[index].y - seen[index - 1].y == Approx(3).margin(0.4));
    CHECK(seen[index].x == Approx(seen[0].x).epsilon(0.04));
  }
}

TEST_CASE("final matches the reference on soft characters, in a crop as in the whole") {
  const job::Take take = test::shipped_take("procession", {"warm_up=2", "populations.parade.flow.gap=0.2",
                                                           "camera.shutter=0.5", "render.reference_samples=128"});
  const Rect crop{{620, 30}, {150, 270}};
  const media::Image fast = test::render_frame(take, Quality::final, 0, crop);
  CHECK(test::decibels(fast, test::render_frame(take, Quality::reference, 0, crop)) > 36);
  const media::Image part = test::render_frame(take, Quality::final, 0, Rect{{700, 130}, {40, 40}});
  for (int step = 0; step < 40; ++step) REQUIRE(part[{step, step}] == fast[{80 + step, 100 + step}]);
}

TEST_CASE("flattening keeps the framing at look_at, and shows a thing as wide wherever it stands") {
  const auto width = [](float flatten, float x) {
    const media::Image image = test::render_frame(test::take_of(fmt::format(R"(
layout: {{size: [400, 20], fov: 100}}
camera: {{position: [0, 0, 10], look_at: [0, 0, 0], flatten: {}}}
environment: {{sky: {{color: [1, 1, 1]}}, sun: {{irradiance: 0}}}}
props: {{post: {{shape: {{type: cylinder, size: [1, 9, 1]}}, position: [{}, 0, 0], material: {{color: [0, 0, 0]}}}}}})",
                                                                            flatten, x)),
                                                  Quality::final);
    return 400 * (1 - test::mean(image).g);
  };
  CHECK(width(1, 0) == Approx(width(0, 0)).epsilon(0.02));
  CHECK(width(1, 10) == Approx(width(1, 0)).epsilon(0.02));
  CHECK(width(0, 10) == Approx(std::sqrt(2) * width(0, 0)).epsilon(0.02));
}

TEST_CASE("debug draws springs and spines on characters, and headings and zones on flocks") {
  const auto count = [](const media::Image& image, Rgb color) { return std::ranges::count(image.pixels, color); };
  const media::Image parade = test::render_frame(
      test::take_of("{layout: {size: [600, 300]}, camera: {position: [0, 1, 4]}, render: {debug: true}, warm_up: 3, "
                    "populations: {a: {type: procession, belt: {length: 6}, groups: {pair: {adults: [2, 2], spacing: "
                    "0, lean: 16}}}}}"),
      Quality::draft);
  for (const Rgb color :
       {stage::Sketch::gray, stage::Sketch::blue, stage::Sketch::yellow, stage::Sketch::white, stage::Sketch::red})
    CHECK(count(parade, color) > 5);
  const std::string fish =
      "{layout: {size: [300, 200]}, camera: {position: [0, 0, 4]}, populations: {a: {type: flock, behaviors: [{type: "
      "school}]}}}";
  const media::Image flock = test::render_frame(test::take_of(fish, {"render.debug=true"}), Quality::draft);
  for (const Rgb color : {stage::Sketch::yellow, stage::Sketch::green, stage::Sketch::white})
    CHECK(count(flock, color) > 20);
  CHECK(count(test::render_frame(test::take_of(fish), Quality::draft), stage::Sketch::yellow) == 0);
}

}  // namespace throng::render
