#include "job/shipped.h"
#include "job/stager.h"
#include "render/renderer.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace throng::render {
namespace {

constexpr Int2 window_size{160, 120};

struct Window {
  size_t screen;
  Rect area;
  double contrast;
};

// Of a grid over each screen, by the differences between neighboring pixels as they are shown.
std::vector<Window> busiest_first(const std::vector<media::Image>& screens) {
  std::vector<Window> windows;
  for (size_t screen = 0; screen < screens.size(); ++screen) {
    const media::Image& image = screens[screen];
    const auto shown = [&](Int2 pixel) { return std::sqrt(saturate(luminance(image[pixel]))); };
    const Rect grid{{0, 0}, image.size / window_size};
    for (int cell = 0; cell < static_cast<int>(grid.area()); ++cell) {
      const Int2 origin = Int2(cell % grid.size.x, cell / grid.size.x) * window_size;
      Window& window = windows.emplace_back(Window{screen, {origin, window_size}, 0});
      for (Int2 at = origin + 1; at.y < window.area.end().y; ++at.y)
        for (at.x = origin.x + 1; at.x < window.area.end().x; ++at.x)
          window.contrast +=
              std::abs(shown(at) - shown(at - Int2(1, 0))) + std::abs(shown(at) - shown(at - Int2(0, 1)));
    }
  }
  std::ranges::sort(windows, [](const Window& a, const Window& b) { return a.contrast > b.contrast; });
  return windows;
}

// Final's score in a scene's busiest windows, against the mean of two references that agree to 42 dB.
std::vector<double> scores_of(const job::Take& take, int64_t frame, size_t windows) {
  const job::Scene scene = take.scene_at(take.scene().fps.time_of(frame));
  const layout::Layout layout = scene.layout->build(1);
  job::Player player(take);
  const stage::Snapshot snapshot = job::Stager(take).snapshot(scene, frame, player);
  std::vector<media::Image> screens(layout.screens.size());
  std::vector<Target> targets;
  for (size_t index = 0; index < screens.size(); ++index) {
    screens[index] = media::Image(layout.screens[index].bounds().size);
    targets.push_back({&layout.screens[index], screens[index].bounds(), &screens[index]});
  }
  Renderer(Quality::final, layout).render(snapshot, scene.render, targets);

  Renderer reference(Quality::reference, layout);
  std::vector<Window> chosen = busiest_first(screens);
  chosen.resize(windows);
  std::vector<double> scores;
  for (const Window& window : chosen) {
    Settings settings = scene.render;
    settings.reference_samples = 128;
    std::array halves{media::Image(window_size), media::Image(window_size)};
    for (int rounds = 1; rounds == 1 || test::decibels(halves[0], halves[1]) < 42; ++rounds) {
      for (media::Image& half : halves) {
        for (Rgb& pixel : half.pixels) pixel *= 1 - 1 / static_cast<float>(rounds);
        const Target target{&layout.screens[window.screen], window.area, &half};
        ++settings.reference_seed;
        reference.render(snapshot, settings, {&target, 1}, 1 / static_cast<float>(rounds));
      }
    }
    media::Image fast(window_size);
    for (int index = 0; index < window_size.x * window_size.y; ++index) {
      fast.pixels[index] =
          screens[window.screen][window.area.origin + Int2(index % window_size.x, index / window_size.x)];
      halves[0].pixels[index] = 0.5F * (halves[0].pixels[index] + halves[1].pixels[index]);
    }
    scores.push_back(test::decibels(fast, halves[0]));
    fmt::print("{:.1f} dB at {},{} of {}\n", scores.back(), window.area.origin.x, window.area.origin.y,
               layout.screens[window.screen].name);
  }
  return scores;
}

void check_scores(const std::string& scene, int64_t frame, size_t windows, const std::vector<std::string>& sets = {}) {
  fmt::print("{} scores:\n", scene);
  for (const double score : scores_of(test::shipped_take(scene, sets, 5), frame, windows)) CHECK(score >= 36);
}

}  // namespace

TEST_CASE("final scores 36 dB in the busiest window of a scene") { check_scores("butterflies", 0, 1, {"warm_up=2"}); }

TEST_CASE("final scores 36 dB in the three busiest windows of every shipped scene", "[.][soak]") {
  for (const std::string& name : job::shipped_names(job::scene_shelf)) {
    DYNAMIC_SECTION(name) { check_scores(name, 240, 3); }
  }
}

}  // namespace throng::render
