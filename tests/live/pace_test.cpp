#include "live/pace.h"

#include "live/viewer.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace throng::live {

TEST_CASE("a simulation that falls behind slows down, and does not race to catch up", "[live]") {
  Pace pace;
  Pace::Clock::time_point now;
  pace.start(now);
  for (int round = 0; round < 100; ++round) {
    CHECK(pace.owed(now += std::chrono::milliseconds(100)) <= 0.3);
    pace.paid(0.05);
  }
  CHECK(pace.speed() == Approx(0.5).margin(0.02));
  for (int round = 0; round < 100; ++round) pace.paid(pace.owed(now += std::chrono::milliseconds(100)));
  CHECK(pace.speed() == Approx(1).margin(0.02));
}

TEST_CASE("the picture settles at the size that holds the rate, but never under 60,000 pixels", "[live]") {
  Budget budget;
  const auto settle = [&](double seconds_a_pixel, double most) {
    for (int picture = 0; picture < 100; ++picture) {
      const double pixels = std::min(most, std::ceil(budget.pixels()));
      budget.spent(0.02 + pixels * seconds_a_pixel, static_cast<size_t>(pixels));
    }
    return budget.pixels();
  };
  CHECK(settle(1e-7, 1e9) == Approx(475'000).margin(125'000));
  CHECK(settle(1e-5, 1e9) == 60'000);
  CHECK(settle(0, 100'000) < 130'000);
}

TEST_CASE("an easel has the pixels asked for, whatever the layout", "[live]") {
  for (const std::string layout : {"hd", "room", "led-concourse", "dome-4k", "lobby-l", "equirect-360-stereo"}) {
    CAPTURE(layout);
    const job::Take take = test::shipped_take("couzin", {"layout=" + layout});
    const size_t pixels = Easel(*take.scene().layout, "", 60'000).pixels();
    CHECK(pixels >= 60'000);
    CHECK(pixels < 63'000);
  }
}

TEST_CASE("the free camera starts as the scene's, and keeps its distance as it orbits", "[live]") {
  const stage::Camera camera{{1, 2, 5}, Vec3(1, 1, 0)};
  CHECK(glm::distance(orbited(camera, {}).position, camera.position) < 1e-5F);
  const stage::Camera turned = orbited(camera, {{90, 0}, 2});
  CHECK(glm::distance(turned.position, Vec3(11, 3, 0)) < 1e-4F);
  CHECK(glm::distance(turned.look_at.value(), Vec3(1, 1, 0)) < 1e-5F);
}

}  // namespace throng::live
