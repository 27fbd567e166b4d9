#include "support/catch.h"
#include "support/scenes.h"

namespace throng::layout {
namespace {

Screen screen_of(const std::string& layout, double scale = 1) {
  return test::take_of("layout: " + layout).scene().layout->build(scale);
}

void check_seen_at(const Screen& screen, Point point, Pixel expected) {
  CHECK(glm::length(screen.projection->locate(point).value() - expected) < 0.01);
}

}  // namespace

TEST_CASE("every projection goes from pixel to ray and back") {
  const Screen screen = screen_of(
      GENERATE("cylinder-270", "{type: equirectangular, size: [4096, 2048]}", "{type: perspective, fov: 120}"));
  for (uint64_t trial = 0; trial < 500; ++trial) {
    const Pixel pixel = Pixel(Key(trial).in_cube()) * Pixel(screen.window.size);
    check_seen_at(screen, 7.0 * screen.projection->sight(pixel).direction, pixel);
  }
}

TEST_CASE("a point is seen where geometry puts it") {
  const double per_radian = 5160 / (1.5 * std::numbers::pi);
  check_seen_at(screen_of("cylinder-270"), {4, 1, 0}, {2580 + 1720, 400 - 0.25 * per_radian});
  check_seen_at(screen_of("cylinder-270", 0.5), {0, -1, -4}, {1290, 200 + 0.125 * per_radian});
  check_seen_at(screen_of("{type: equirectangular, size: [360, 180]}"), {-1, 1, 0}, {90, 45});
  check_seen_at(screen_of("{type: perspective, size: [200, 100], fov: 90}"), {1, 0.5, -2}, {150, 25});
  CHECK_FALSE(screen_of("{type: perspective}").projection->locate({0, 0, 1}));
}

}  // namespace throng::layout
