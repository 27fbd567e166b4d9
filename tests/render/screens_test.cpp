#include <atomic>

#include "media/develop.h"
#include "render/paint.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace throng::render {
namespace {

// Where a small cube at a place in the scene shows on a screen, by the center of its coverage.
glm::dvec2 marker_pixel(const std::string& layout, Vec3 place, size_t screen, const std::string& camera = "{}") {
  const std::string yaml = fmt::format(
      "layout: {}\ncamera: {}\nrender: {{background: transparent}}\nprops: {{marker: {{shape: {{size: [0.1, 0.1, "
      "0.1]}}, position: [{}, {}, {}]}}}}",
      layout, camera, place.x, place.y, place.z);
  const media::Image image = test::render_screens(test::take_of(yaml)).at(screen);
  const int rows = !layout.contains("stereo") ? image.size.y : image.size.y / 2;
  glm::dvec3 sum(0);
  for (int y = 0; y < rows; ++y)
    for (int x = 0; x < image.size.x; ++x)
      sum += glm::dvec3(x + 0.5, y + 0.5, 1) * static_cast<double>(image.alpha[image.bounds().index({x, y})]);
  return glm::dvec2(sum) / sum.z;
}

job::Take fish_before(const std::string& layout, const std::string& glow = "0.3") {
  return test::shipped_take("bait-ball", {"warm_up=1", "populations.pilchard.count=5000", "camera.position=[0, 0, 1]",
                                          "render.glow={radius: 3, strength: " + glow + "}", "layout=" + layout});
}

// In 255ths of the display's range, before dither.
double worst_level_difference(const media::Image& part, const media::Image& whole, Int2 origin) {
  const auto levels = [](const media::Image& image) {
    const media::Pixels pixels =
        media::develop(std::array{media::Layer{&image}}, {1.1F}, {image.size, media::Depth::word, false});
    std::vector<uint16_t> words(pixels.bytes.size() / 2);
    ByteReader({reinterpret_cast<const char*>(pixels.bytes.data()), pixels.bytes.size()}).get_all(std::span(words));
    return words;
  };
  const std::vector<uint16_t> small = levels(part);
  const std::vector<uint16_t> large = levels(whole);
  int worst = 0;
  for (int y = 0; y < part.size.y; ++y)
    for (int x = 0; x < part.size.x; ++x)
      for (size_t channel = 0; channel < 3; ++channel)
        worst = std::max(worst, std::abs(small[3 * part.bounds().index({x, y}) + channel] -
                                         large[3 * whole.bounds().index(origin + Int2(x, y)) + channel]));
  return worst / 257.0;
}

// The mean difference between a column of one image and a column of another.
double column_step(const media::Image& left, int left_x, const media::Image& right, int right_x) {
  double sum = 0;
  for (int y = 0; y < left.size.y; ++y) sum += glm::length(left[{left_x, y}] - right[{right_x, y}]);
  return sum / left.size.y;
}

}  // namespace

TEST_CASE("a marker lands where geometry puts it, on each kind of screen") {
  struct Case {
    std::string layout;
    Vec3 place;
    size_t screen;
    glm::dvec2 expected;
  };
  const double deg = std::numbers::pi / 180;
  const std::vector<Case> cases{
      {"{size: [400, 200], fov: 90}", {1, 0.5, -4}, 0, {250, 75}},
      {"{type: cylindrical, size: [810, 200], fov: 270}", {4, 1, 0}, 0, {675, 100 - 0.25 * 3 / deg}},
      {"{type: equirectangular, size: [720, 360]}", {-3, 3, 0}, 0, {180, 90}},
      // The left eye is 0.25 m to the left, so it sees the marker to the right.
      {"{type: equirectangular, size: [720, 720], stereo: 0.5}",
       {0, 0, -4},
       0,
       {360 + 2 * std::asin(0.25 / 4) / deg, 180}},
      {"{type: fisheye, size: [360, 360]}", {0, 3, -3}, 0, {180, 270}},
      {"{type: fisheye, size: [360, 360], tilt: 45}", {0, 3, -3}, 0, {180, 180}},
      {"{type: fisheye, size: [360, 360]}", {3, 3, 0}, 0, {270, 180}},
      {"{type: cubemap, size: [200, 200]}", {4, 1, 2}, 0, {150, 75}},
      {"{type: cubemap, size: [200, 200]}", {1, 4, -2}, 2, {125, 150}},
      {"{type: orthographic, size: [400, 100], width: 4, scale: 2}", {1, 0.5, -9}, 0, {250, 25}},
      // From the eye, the marker is twice as far as the point (1.5, 2) of the wall.
      {"{eye: [1, 1.5, 0], center: [0, 1.5, -2], width: 6, height: 3, pitch: 20}", {1, 1, -4}, 0, {225, 50}},
      {"{eye: [0, 1, 0], room: {width: 4, depth: 6, height: 2, pitch: 20}}", {-4, 1, -2}, 0, {200, 25}},
      {"{eye: [0, 1, 0], room: {width: 4, depth: 6, height: 2, pitch: 20}}", {1.5, -3, -3}, 4, {125, 100}},
      {"{center: [0, 0, -2], cabinets: {grid: [2, 1], pixels: [100, 100], size: [1, 1], gap: [200, 0]}}",
       {1.2, 0, -4},
       0,
       {150, 50}},
      // The eye is 3 m in front of the axis, so it sees the wall 4 m to its right, 53 degrees round.
      {"{eye: [0, 0, -3], radius: 5, arc: 180, height: 4, size: [720, 200]}",
       {8, 1, 0},
       0,
       {360 + 4 * std::atan2(4, 3) / deg, 75}},
  };
  for (const Case& each : cases) {
    CAPTURE(each.layout);
    CHECK(glm::length(marker_pixel(each.layout, each.place, each.screen) - each.expected) < 0.5);
  }
  CHECK(glm::length(marker_pixel("{size: [400, 200], fov: 90}", {14, 2.5, 1}, 0,
                                 "{position: [10, 2, 0], look_at: [20, 2, 0]}") -
                    glm::dvec2(250, 75)) < 0.5);
}

TEST_CASE("a wall cut into five screens matches the same wall as one, glow included") {
  const auto screen = [](double x, double width) {
    return fmt::format("{{center: [{}, 0.3, -3], width: {}, height: 1.5, pitch: 10}}", x, width);
  };
  std::string five = "{screens: {";
  for (int index = 0; index < 5; ++index)
    five += fmt::format("s{}: {}, ", index, screen(0.123 + 1.48 * (index - 2), 1.48));
  const std::vector<media::Image> parts = test::render_screens(fish_before(five + "}}"));
  const media::Image whole = test::render_screens(fish_before(screen(0.123, 7.4))).at(0);
  for (int index = 0; index < 5; ++index) CHECK(worst_level_difference(parts.at(index), whole, {148 * index, 0}) <= 1);
  CHECK(worst_level_difference(test::render_screens(fish_before(screen(0.123, 7.4), "0")).at(0), whole, {0, 0}) > 10);
}

TEST_CASE("glow from across the 360 degree wrap is the same as anywhere else, and keeps the total of the light") {
  const auto lamp_at = [](const std::string& place, const std::string& strength) {
    return test::render_screens(
               test::take_of("layout: {type: cylindrical, size: [720, 100]}\nenvironment: {sky: {color: [0, 0, 0]}, "
                             "sun: {toward: [0, 1, 0]}}\n"
                             "render: {glow: {radius: 10, strength: " +
                             strength + "}}\nprops: {lamp: {shape: {size: [0.3, 0.1, 2]}, position: " + place + "}}"))
        .at(0);
  };
  const media::Image behind = lamp_at("[0.25, -0.5, 4]", "0.5");
  const media::Image ahead = lamp_at("[-0.25, -0.5, -4]", "0.5");
  CHECK(behind[{1, 64}].g > 0.003F);
  for (int x = -6; x < 6; ++x) CHECK(behind[{(x + 720) % 720, 64}].g == Approx(ahead[{360 + x, 64}].g).epsilon(0.1));
  CHECK(test::mean(ahead).g == Approx(test::mean(lamp_at("[-0.25, -0.5, -4]", "0")).g).epsilon(0.005));
}

TEST_CASE("a pole runs unbroken round inside and outside corners") {
  // Two walls that meet 3 m ahead, in a corner that points away from the eye or toward it.
  const double wings = GENERATE(-1.8, -4.2);
  const std::vector<media::Image> walls = test::render_screens(test::take_of(fmt::format(R"(
layout:
  screens:
    a: {{corners: {{top_left: [-1.6, 1, {0}], top_right: [0, 1, -3], bottom_left: [-1.6, -1, {0}]}}, pitch: 5}}
    b: {{corners: {{top_left: [0, 1, -3], top_right: [1.6, 1, {0}], bottom_left: [0, -1, -3]}}, pitch: 5}}
render: {{background: transparent, bounces: 0}}
props: {{pole: {{shape: {{type: cylinder, size: [0.2, 9, 0.2]}}, position: [0, 0.4, -6], rotation: [0, 0, 70]}}}}
)",
                                                                                         wings)));
  // The middle of the pole in a column, and its thickness.
  const auto section = [](const media::Image& image, int x) {
    glm::dvec2 sum(0);
    for (int y = 0; y < image.size.y; ++y)
      sum += glm::dvec2(y + 0.5, 1) * static_cast<double>(image.alpha[image.bounds().index({x, y})]);
    return glm::dvec2(sum.x / sum.y, sum.y);
  };
  const glm::dvec2 left = section(walls[0], walls[0].size.x - 1);
  const glm::dvec2 right = section(walls[1], 0);
  CHECK(left.y > 15);
  CHECK(left.y == Approx(right.y).margin(0.3));
  CHECK(left.x == Approx(right.x).margin(0.5));
  CHECK((left.x + right.x) / 2 == Approx(160).margin(0.3));
}

TEST_CASE("a room's walls meet with no more of a step than lies between any two columns") {
  const std::vector<media::Image> walls = test::render_screens(test::shipped_take(
      "bait-ball", {"warm_up=0", "populations.pilchard.count=0", "layout=room", "layout.room.pitch=20"}));
  for (size_t wall = 0; wall < 4; ++wall) {
    const media::Image& left = walls[wall];
    const media::Image& right = walls[(wall + 1) % 4];
    const int last = left.size.x - 1;
    CHECK(column_step(left, last, right, 0) <
          1.5 * std::max(column_step(left, last - 1, left, last), column_step(right, 0, right, 1)));
  }
}

TEST_CASE("a doorway and the corners of a dome master stay black, glow or no glow") {
  const media::Image wall =
      test::render_screens(
          fish_before(
              "{center: [0, 0, -3], width: 4, height: 2, pitch: 20, cutouts: [{from: [1, 0], size: [1, 1.5]}]}"))
          .at(0);
  for (int y = 0; y < 100; y += 3)
    for (int x = 0; x < 200; ++x) REQUIRE((wall[{x, y}] == Rgb(0)) == (x >= 50 && x < 100 && y >= 25));
  const media::Image dome = test::render_screens(fish_before("{type: fisheye, size: [100, 100]}")).at(0);
  CHECK(dome[{13, 13}] == Rgb(0));
  CHECK(dome[{16, 16}].g > 0);
}

TEST_CASE("what a cutout hides is not traced") {
  const layout::Layout layout =
      test::layout_of("{center: [0, 0, -3], width: 4, height: 2, pitch: 10, cutouts: [{from: [1, 0], size: [2, 2]}]}");
  media::Image image(layout.canvas);
  std::atomic<size_t> traced = 0;
  const auto count = [&](const layout::Projection& /*projection*/, const Rect& tile) {
    traced += tile.area();
    return std::vector<Vec4>(tile.area(), Vec4(1));
  };
  paint(std::array{Target{layout.screens.data(), image.bounds(), &image}}, {{20, 20}, count}, {}, 1, {});
  CHECK(traced == image.pixels.size() / 2);
}

}  // namespace throng::render
