#include "layout/screen.h"

namespace throng::layout {

bool Screen::hides(const Rect& area) const {
  // By the centers of the outermost pixels.
  const Pixel low = (Pixel(area.origin) + 0.5) / Pixel(size);
  const Pixel high = (Pixel(area.end()) - 0.5) / Pixel(size);
  if (round && glm::length(glm::clamp(Pixel(0.5), low, high) - 0.5) > 0.5) return true;
  return std::ranges::any_of(cutouts, [&](const Share& cut) {
    return cut.low.x <= low.x && cut.low.y <= low.y && high.x <= cut.high.x && high.y <= cut.high.y;
  });
}

std::vector<float> Screen::blend_ramp() const {
  if (blend == Pixel(0)) return {};
  std::vector<float> gains(static_cast<size_t>(size.x));
  for (int x = 0; x < size.x; ++x) {
    const double across = (x + 0.5) / size.x;
    // A smooth step and its mirror image sum to one.
    const auto rise = [](double share, double width) {
      return width > 0 ? smoothstep(0, 1, static_cast<float>(share / width)) : 1;
    };
    gains[x] = rise(across, blend.x) * rise(1 - across, blend.y);
  }
  return gains;
}

std::optional<Pixel> Screen::locate(Point point) const {
  for (const Panel& panel : panels) {
    const std::optional<Pixel> found = panel.projection->locate(point);
    if (!found) continue;
    const Pixel inside = *found - Pixel(panel.window.origin);
    if (inside.x >= 0 && inside.y >= 0 && inside.x <= panel.window.size.x && inside.y <= panel.window.size.y)
      return inside + Pixel(panel.at);
  }
  return std::nullopt;
}

std::optional<Pixel> Screen::metres() const {
  if (!surface) return std::nullopt;
  constexpr int steps = 256;
  Pixel lengths(0);
  for (int axis = 0; axis < 2; ++axis) {
    const auto point = [&](int step) {
      Pixel share(0.5);
      share[axis] = static_cast<double>(step) / steps;
      return surface(share);
    };
    for (int step = 0; step < steps; ++step) lengths[axis] += glm::distance(point(step), point(step + 1));
  }
  return lengths;
}

void Screen::resize(Int2 new_size) {
  if (new_size == size) return;
  const auto scaled = [&](Int2 corner) { return Int2(glm::round(Pixel(corner) * Pixel(new_size) / Pixel(size))); };
  std::vector<Panel> resized;
  for (const Panel& panel : panels) {
    const Rect area{scaled(panel.at), scaled(panel.area().end()) - scaled(panel.at)};
    if (area.empty()) continue;
    const Pixel factor = Pixel(panel.window.size) / Pixel(area.size);
    const Pixel origin = glm::round(Pixel(panel.window.origin) / factor);
    resized.push_back({resampled(panel.projection, factor, Pixel(panel.window.origin) - origin * factor),
                       {origin, area.size},
                       area.origin});
  }
  panels = std::move(resized);
  size = new_size;
}

void Screen::fail(std::string_view cause) const { place.fail(fmt::format("screen '{}' {}", name, cause)); }

Panel anchored_panel(const Screen& screen, Pixel corner, Pixel step, Int2 pixels,
                     const std::function<ProjectionPtr(const Chart&)>& project) {
  const Pixel place = glm::round(corner / step * Pixel(1, -1) * 1024.0) / 1024.0;
  if (glm::length(place) > 1e7) screen.fail("is too far from the eye for pixels so small");
  const Pixel origin = glm::floor(place);
  return {project({(place - origin) * step * Pixel(1, -1), step}), {origin, pixels}};
}

}  // namespace throng::layout
