#include "job/framing.h"

#include "job/options.h"

namespace throng::job {
namespace {

Rect parse_crop(const std::optional<std::string>& text, Int2 size) {
  const Rect whole{{0, 0}, size};
  if (!text) return whole;
  const std::string lower = lowercase(*text);
  const std::vector<std::string_view> parts = split(lower, '+');
  const std::vector<std::string_view> sides = split(parts[0], 'x');
  if (parts.size() != 3 || sides.size() != 2)
    throw InputError("--crop {}: expected WxH+X+Y, such as 800x400+2000+200", *text);
  const auto number = [](std::string_view part, int least) {
    return static_cast<int>(integer_option("each part of --crop", std::string(part), least, 1 << 20));
  };
  const Rect crop{{number(parts[1], 0), number(parts[2], 0)}, {number(sides[0], 1), number(sides[1], 1)}};
  if (crop.within(whole) != crop)
    throw InputError("--crop {} reaches outside the {}x{} picture", *text, size.x, size.y);
  return crop;
}

}  // namespace

Framing::Framing(const layout::Layout& layout, const std::optional<std::string>& screen,
                 const std::optional<std::string>& crop, bool clear) {
  const layout::Screen* const only = screen ? &layout.named(screen) : nullptr;
  const Rect window = parse_crop(crop, only != nullptr ? only->size : layout.canvas);
  picture_ = {window.size, {}, clear};
  for (const layout::Screen& each : layout.screens) {
    if (only != nullptr && &each != only) continue;
    const Rect placed = only != nullptr ? each.bounds() : each.on_canvas();
    const int turns = only != nullptr ? 0 : each.quarter_turns;
    const Rect shown = placed.within(window);
    if (shown.empty()) continue;
    const auto on_screen = [&](Int2 pixel) {
      return media::turned_pixel(pixel - placed.origin, placed.size, (4 - turns) % 4);
    };
    const Int2 one = on_screen(shown.origin);
    const Int2 other = on_screen(shown.end() - 1);
    const Rect area{glm::min(one, other), glm::abs(one - other) + 1};
    const bool whole = area == each.bounds();
    picture_.parts.push_back({each.name, area, shown.origin - window.origin, turns, each.blend_ramp(),
                              whole && each.sphere ? std::optional(each.sphere->fov) : std::nullopt,
                              whole && each.stereo});
    screens_.push_back(&each);
  }
  if (screens_.empty()) throw InputError("--crop {} holds no part of any screen", crop.value_or(""));
}

std::vector<render::Target> Framing::targets(std::span<media::Image> images) const {
  std::vector<render::Target> all;
  all.reserve(screens_.size());
  for (size_t part = 0; part < screens_.size(); ++part)
    all.push_back({screens_[part], picture_.parts[part].area, &images[part]});
  return all;
}

}  // namespace throng::job
