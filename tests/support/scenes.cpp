#include "support/scenes.h"

#include "job/stager.h"
#include "render/renderer.h"

namespace throng::test {

job::Take shipped_take(const std::string& scene, const std::vector<std::string>& sets, int seed) {
  return job::Take({scene, std::to_string(seed), {}, {}, sets});
}

job::Take take_of(const Folder& folder, const std::string& yaml, const std::vector<std::string>& sets) {
  return job::Take({folder.write("scene.yaml", yaml), {}, {}, {}, sets});
}

job::Take take_of(const std::string& yaml, const std::vector<std::string>& sets) {
  return take_of(Folder(), yaml, sets);
}

std::string recipe_of(const job::TakeOptions& options) {
  std::string text;
  for (const auto& [key, value] : job::Take(options).recipe(job::Take::Concern::all).values)
    text += fmt::format("{}: {}\n", key, value);
  return text;
}

std::vector<sim::Agent> agents_at(const job::Take& take, double time) {
  return job::Player(take).agents_at(time).at(0);
}

uint64_t hash_at(const job::Take& take, double time) {
  job::Player player(take);
  player.advance_to(time);
  return player.world().hash();
}

namespace {

std::vector<media::Image> render_areas(const job::Take& take, render::Quality quality, int64_t frame,
                                       const std::optional<Rect>& crop) {
  const job::Scene scene = take.scene_at(take.scene().fps.time_of(frame));
  const layout::Layout layout = scene.layout->build(1);
  std::vector<media::Image> images(layout.screens.size());
  std::vector<render::Target> targets;
  for (size_t index = 0; index < images.size(); ++index) {
    const Rect area = crop.value_or(layout.screens[index].bounds());
    images[index] = media::Image(area.size, true);
    targets.push_back({&layout.screens[index], area, &images[index]});
  }
  job::Player player(take);
  render::Renderer(quality, layout).render(job::Stager(take).snapshot(scene, frame, player), scene.render, targets);
  return images;
}

}  // namespace

media::Image render_frame(const job::Take& take, render::Quality quality, int64_t frame,
                          const std::optional<Rect>& crop) {
  return render_areas(take, quality, frame, crop).at(0);
}

std::vector<media::Image> render_screens(const job::Take& take, render::Quality quality, int64_t frame) {
  return render_areas(take, quality, frame, {});
}

layout::Layout layout_of(const std::string& yaml, double scale) {
  return take_of("layout: " + yaml).scene().layout->build(scale);
}

double decibels(const media::Image& a, const media::Image& b) {
  double sum = 0;
  for (size_t pixel = 0; pixel < a.pixels.size(); ++pixel)
    for (int channel = 0; channel < 3; ++channel)
      sum += square(srgb_from_linear(saturate(a.pixels[pixel][channel])) -
                    srgb_from_linear(saturate(b.pixels.at(pixel)[channel])));
  return -10 * std::log10(sum / (3 * static_cast<double>(a.pixels.size())));
}

Rgb mean(const media::Image& image) {
  glm::dvec3 sum(0);
  for (const Rgb pixel : image.pixels) sum += pixel;
  return sum / static_cast<double>(image.pixels.size());
}

std::string ball_model() {
  constexpr int rings = 16;
  constexpr int sides = 32;
  std::string text;
  for (int ring = 0; ring <= rings; ++ring) {
    const Vec2 down = exact::circle(std::numbers::pi * ring / rings);
    for (int side = 0; side < sides; ++side) {
      const Vec2 around = exact::circle(2 * std::numbers::pi * side / sides) * down.y;
      text += fmt::format("v {:.6f} {:.6f} {:.6f}\n", around.x, down.x, around.y);
    }
  }
  for (int first = 0; first < rings * sides; ++first) {
    const int next = first - first % sides + (first + 1) % sides;
    text += fmt::format("f {} {} {} {}\n", first + 1, next + 1, next + sides + 1, first + sides + 1);
  }
  return text;
}

std::string cube_model() {
  std::string text;
  for (int corner = 0; corner < 8; ++corner)
    text += fmt::format("v {} {} {}\n", (corner & 1) - 0.5, (corner >> 1 & 1) - 0.5, (corner >> 2) - 0.5);
  return text + "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
}

std::string square_model() { return "v -0.5 0 -0.5\nv -0.5 0 0.5\nv 0.5 0 0.5\nv 0.5 0 -0.5\nf 1 2 3 4\n"; }

}  // namespace throng::test
