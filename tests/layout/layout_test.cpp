#include "job/shipped.h"
#include "layout/drawings.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace throng::layout {
namespace {

using test::layout_of;

const std::vector<std::string> every_kind{
    "{type: perspective, fov: 120, turn: [30, -10, 5]}",
    "{type: cylindrical, size: [900, 600], stereo: 0.3}",
    "{type: equirectangular, size: [512, 512], stereo: 0.3, turn: [90, 0, 0]}",
    "{type: fisheye, fov: 210, tilt: 25}",
    "{type: cubemap}",
    "{type: orthographic, width: 30, offset: [3.3, 1], scale: 2}",
    "{center: [3, 1, -4], turn: [-20, 10, 3], width: 4, height: 2, pitch: 2.5, eye: [0, 1.6, 0]}",
    "{center: [0, 0, -4], cabinets: {grid: [3, 2], pixels: [64, 64], size: [0.5, 0.5], gap: [13, 7]}}",
    "{radius: 5, arc: 300, height: 3, size: [3000, 344], center: [1, 2, -0.5], turn: [40, 0, 0]}",
};

std::vector<Rect> canvas_areas(const Layout& layout) {
  std::vector<Rect> areas;
  areas.reserve(layout.screens.size());
  for (const Screen& screen : layout.screens) areas.push_back(screen.on_canvas());
  return areas;
}

std::string wall(const std::string& name, const std::string& more = "") {
  return name + ": {center: [0, 0, -2], width: 2, height: 1, pitch: 10, " + more + "}";
}

}  // namespace

TEST_CASE("every projection goes from pixel to ray and back") {
  std::vector<std::string> layouts = job::shipped_names(job::layout_shelf);
  REQUIRE(layouts.size() == 10);
  layouts.insert(layouts.end(), every_kind.begin(), every_kind.end());
  for (const std::string& yaml : layouts) {
    double worst = 0;
    for (const double scale : {1.0, 0.37}) {
      const Layout layout = layout_of(yaml, scale);
      for (uint64_t trial = 0; trial < 2000; ++trial) {
        const Screen& screen = layout.screens[trial % layout.screens.size()];
        const Panel& panel = screen.panels[trial / 7 % screen.panels.size()];
        const Pixel pixel = Pixel(panel.window.origin) + Pixel(Key(trial).in_cube()) * Pixel(panel.window.size);
        const Sight sight = panel.projection->sight(pixel);
        worst = std::max(
            worst, glm::length(panel.projection->locate(sight.origin + 7.0 * glm::normalize(sight.direction)).value() -
                               pixel));
      }
    }
    CAPTURE(yaml);
    CHECK(worst < 0.01);
  }
}

TEST_CASE("the presets have their stated sizes") {
  CHECK(layout_of("cylinder-270").canvas == Int2(5160, 800));
  CHECK(layout_of("cylinder-270-projectors").canvas == Int2(4 * 1440, 800));
  CHECK(layout_of("led-concourse").canvas == Int2(5 * 1480, 336));
  CHECK(layout_of("led-concourse", 0.25).canvas == Int2(5 * 370, 84));
  CHECK(layout_of("room").screens.size() == 6);
  CHECK(layout_of("{type: cubemap, size: [100, 100]}").canvas == Int2(300, 200));
}

TEST_CASE("a screen given by its corners is the screen given by its center and turn") {
  const Screen by_corners =
      layout_of("{corners: {top_left: [-3, 2, 1], top_right: [-3, 2, -3], bottom_left: [-3, 0, 1]}, pitch: 10}")
          .screens[0];
  const Screen by_center = layout_of("{center: [-3, 1, -1], turn: [90, 0, 0], size: [400, 200], pitch: 10}").screens[0];
  CHECK(by_corners.size == by_center.size);
  for (const Screen& screen : {by_corners, by_center})
    CHECK(glm::length(screen.locate({-6, 1, -4}).value() - Pixel(300, 150)) < 1e-3);
}

TEST_CASE("the gap between cabinets hides what is behind it") {
  const Screen screen =
      layout_of("{center: [0, 0, -1], cabinets: {grid: [2, 1], pixels: [100, 100], size: [1, 1], gap: [200, 0]}}")
          .screens[0];
  CHECK(screen.size == Int2(200, 100));
  CHECK_FALSE(screen.locate({0.05, 0, -1}));
  CHECK(screen.locate({-0.11, 0, -1}).value().x == Approx(99));
  CHECK(screen.locate({0.11, 0, -1}).value().x == Approx(101));
}

TEST_CASE("screens keep their stated places, and the rest are packed round them") {
  const std::string screens = "screens: {" + wall("a") + ", " + wall("b", "at: [200, 0], quarter_turns: 1") + ", " +
                              wall("c") + ", " + wall("d") + "}";
  CHECK(
      canvas_areas(layout_of("{" + screens + "}")) ==
      std::vector<Rect>{{{0, 0}, {200, 100}}, {{200, 0}, {100, 200}}, {{300, 0}, {200, 100}}, {{500, 0}, {200, 100}}});
  const Layout narrow = layout_of("{canvas: [400, 400], " + screens + "}");
  CHECK(narrow.canvas == Int2(400, 400));
  CHECK(narrow.screens[2].at == Int2(0, 100));
  CHECK(narrow.screens[3].at == Int2(0, 200));
}

TEST_CASE("at any scale, screens stay on the canvas and off each other") {
  for (uint64_t trial = 0; trial < 30; ++trial) {
    const Layout layout = layout_of(trial % 2 == 0 ? "room" : "led-concourse", Key(trial).between(0.01F, 2));
    const std::vector<Rect> areas = canvas_areas(layout);
    for (size_t index = 0; index < areas.size(); ++index) {
      CHECK(areas[index].within({{0, 0}, layout.canvas}) == areas[index]);
      for (size_t other = 0; other < index; ++other) CHECK(areas[index].within(areas[other]).empty());
    }
  }
}

TEST_CASE("projector slices show the same view where they overlap, and their ramps sum to one") {
  const bool closed = GENERATE(false, true);
  const Layout layout = layout_of(
      fmt::format("{{type: cylindrical, size: [1160, 200], fov: {}, slices: {{count: 4, overlap: 40, blend: true}}}}",
                  closed ? 360 : 270));
  const int width = closed ? 330 : 320;
  for (size_t index = 0; index < (closed ? 4 : 3); ++index) {
    const Screen& left = layout.screens[index];
    const Screen& right = layout.screens[(index + 1) % 4];
    REQUIRE(left.size.x == width);
    const auto direction = [](const Screen& screen, int x) {
      return screen.panels[0].projection->sight(screen.panels[0].window.origin + Int2(x, 9)).direction;
    };
    for (int x = 0; x < 40; ++x) {
      CHECK(glm::length(direction(left, width - 40 + x) - direction(right, x)) < 1e-9);
      CHECK(left.blend_ramp()[width - 40 + x] + right.blend_ramp()[x] == Approx(1));
    }
  }
  CHECK((layout.screens[0].blend_ramp()[0] == 1) == !closed);
  CHECK(layout_of("cylinder-270-projectors").screens[0].blend_ramp().empty());
}

TEST_CASE("a bad screen is refused by name") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {wall("a", "at: [0, 0]") + ", " + wall("b", "at: [199, 99]"),
       "screen 'b' at 200x100+199+99 overlaps screen 'a' at 200x100+0+0"},
      {"a: {center: [0, 0, -2], width: 0, height: 1, pitch: 10}", "scene.yaml:1:23: screen 'a' has no area"},
      {"a: {corners: {top_left: [0, 0, -1], top_right: [1, 0, -1], bottom_left: [2, 0, -1]}, size: [9, 9]}",
       "screen 'a' has no area"},
      {"a: {corners: {top_left: [0, 1, -1], top_right: [1, 1, -1], bottom_left: [0.2, 0, -1]}, size: [9, 9]}",
       "screen 'a' is not a rectangle"},
      {wall("a", "turn: [90, 0, 0]"), "screen 'a' has the eye in its plane"},
      {wall("a", "turn: [180, 0, 0]"), "screen 'a' faces away from the eye"},
      {"a: {radius: 2, arc: 90, height: 1, size: [9, 9], center: [0, 0, 2]}",
       "screen 'a' has the eye in or behind its surface"},
      {"a: {center: [0, 0, -2], width: 0.5, height: 1, pitch: 1.9}",
       "screen 'a' is 263.16 pixels wide at a pitch of 1.9 mm; the nearest whole sizes are 263 (0.4997 m) and 264 "
       "(0.5016 m)"},
      {wall("a", "size: [100, 100]"), "screen 'a' is 2 x 1 m, but its pixels come to 1 x 1 m"},
      {wall("a", "slices: {count: 3}"), "screen 'a' is 200 pixels wide, which 3 slices"},
      {wall("a", "slices: {count: 3}"), "an overlap of 2 would do"},
      {"a: {center: [0, 0, -2], width: 8, height: 4, size: [1080, 1920]}", "are its width and height swapped?"},
      {wall("a", "cutouts: [{from: [5, 0], size: [1, 1]}]"), "screen 'a' has a cutout that lies wholly outside it"},
      {wall("a") + ", " + wall("A"), "screen 'A' has the same name as another"},
  };
  for (const auto& entry : cases)
    CHECK_THROWS_WITH(layout_of("{screens: {" + entry.first + "}}"), has_text(entry.second));
  CHECK_THROWS_WITH(layout_of("{room: {width: 4, depth: 4, height: 3, pitch: 10}}"),
                    has_text("screen 'floor' has the eye in its plane"));
  CHECK_THROWS_WITH(layout_of("{canvas: [100, 100], screens: {" + wall("a") + "}}"),
                    has_text("screen 'a' at 200x100+0+0 does not fit"));
}

TEST_CASE("a screen's name stays text in the plan and the table") {
  const Layout layout = layout_of("{screens: {" + wall("'=1+1,\"<b>&'", "quarter_turns: 1") + "}}");
  CHECK(slice_table(layout) ==
        "screen,x,y,width,height,quarter_turns,screen_width,screen_height\n\"'=1+1,\"\"<b>&\",0,0,100,200,1,200,100\n");
  CHECK_THAT(plan_drawing(layout), has_text(">=1+1,&#34;&#60;b&#62;&#38;</text>"));
}

}  // namespace throng::layout
