#include "render/overlay.h"

#include "render/lettering.h"
#include "render/tasks.h"
#include "render/view.h"

namespace throng::render {
namespace {

template <typename Color>
void fill(media::Image& image, Rect area, const Color& color) {
  area = area.within(image.bounds());
  for (int y = area.origin.y; y < area.end().y; ++y) {
    for (int x = area.origin.x; x < area.end().x; ++x) {
      image[{x, y}] = color(Int2(x, y));
      if (!image.alpha.empty()) image.alpha[image.bounds().index({x, y})] = 1;
    }
  }
}

// A line may bend in a projection, or leave one panel for another, so it is drawn dot by dot.
void draw_on(const Target& target, const stage::Snapshot& snapshot, const Acuity& acuity) {
  constexpr float most_dots = 2000;
  const Vantage vantage(snapshot.camera, snapshot.environment);
  const auto locate = [&](Vec3 point) -> std::optional<Int2> {
    const std::optional<layout::Pixel> found = target.screen->locate(vantage.in_layout(point));
    if (!found || target.screen->hides({*found, {1, 1}})) return std::nullopt;
    return Int2(*found) - target.area.origin;
  };
  for (const stage::Sketch::Line& line : snapshot.sketch.lines) {
    const float pixel = acuity.footprint(nearest_on_segment(line.from, line.to, acuity.eye)) + 1e-9F;
    const int dots = 1 + static_cast<int>(std::min(most_dots, 1.5F * glm::length(line.to - line.from) / pixel));
    // In a small picture, wide lines would hide all else.
    const int width = std::clamp(static_cast<int>(0.012F * static_cast<float>(line.width) / pixel), 1, line.width);
    for (int dot = 0; dot <= dots; ++dot)
      if (const auto at = locate(glm::mix(line.from, line.to, static_cast<float>(dot) / static_cast<float>(dots))))
        fill(*target.image, {*at - width / 2, Int2(width)}, [&](Int2 /*pixel*/) { return line.color; });
  }
  // In a small picture, large labels would hide what they name.
  const float tallest = std::clamp(static_cast<float>(target.screen->size.x) / 60, 7.0F, 21.0F);
  for (const stage::Sketch::Label& label : snapshot.sketch.labels)
    if (const auto at = locate(label.center))
      draw_label(*target.image, label.text, *at,
                 {200, static_cast<int>(std::min(tallest, 0.12F / acuity.footprint(label.center)))});
}

}  // namespace

void draw_label(media::Image& image, std::string_view text, Int2 center, Int2 room) {
  const Lettering letters(text, center, room);
  fill(image, letters.area(), [&](Int2 pixel) { return Rgb(letters.inked(pixel) ? 1 : 0); });
}

void draw_sketch(const stage::Snapshot& snapshot, const Acuity& acuity, std::span<const Target> targets) {
  run_tasks(targets.size(), [&](size_t index) { draw_on(targets[index], snapshot, acuity); });
}

}  // namespace throng::render
