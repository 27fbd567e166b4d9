#include "layout/screen_plan.h"

namespace throng::layout {

void ScreenPlan::Slices::describe(config::Table& table) {
  table.add("count", count, "Projectors side by side").range(1, 64);
  table.add("overlap", overlap, "Width that neighbors share").range(0, longest_side).unit("pixels");
  table.add("blend", blend, "Whether to fade the overlaps; most media servers do that themselves");
}

void ScreenPlan::describe_placing(config::Table& table, bool sliceable) {
  table.note_place(place_);
  if (sliceable) table.group("slices", slices_, "Cuts it into equal screens, NAME-1 onward, for projectors");
  table.add("at", at_, "Its top left corner on the canvas").range(0, longest_side).unit("pixels").by_default("packed");
  table.add("quarter_turns", quarter_turns_, "Turns it clockwise on the canvas").range(-3, 3);
}

std::vector<Screen> ScreenPlan::slice(const Screen& whole) const {
  const int count = slices_->count;
  const int overlap = slices_->overlap;
  // Round a whole circle, the last slice overlaps the first too.
  const Panel& first = whole.panels.front();
  const auto edge = [&](int x) {
    return glm::normalize(first.projection->sight(Pixel(first.window.origin + Int2(x, 0))).direction);
  };
  const bool closed = first.projection->grain().angle > 0 && first.window.size.x == whole.size.x &&
                      glm::length(edge(0) - edge(whole.size.x)) < 1e-7;
  const int total = whole.size.x + overlap * (closed ? count : count - 1);
  if (total % count != 0)
    whole.fail(fmt::format("is {} pixels wide, which {} slices with overlaps of {} do not share equally", whole.size.x,
                           count, overlap));
  const int width = total / count;
  if (2 * overlap > width)
    whole.fail(fmt::format("has slices {} pixels wide, so they can overlap by at most half of that", width));

  std::vector<Screen> slices;
  for (int index = 0; index < count; ++index) {
    const Rect area{{index * (width - overlap), 0}, {width, whole.size.y}};
    Screen& part = slices.emplace_back(whole);
    part.name = fmt::format("{}-{}", whole.name, index + 1);
    part.size = area.size;
    part.sphere.reset();
    part.panels.clear();
    for (Panel panel : whole.panels) {
      if (closed) panel.window.size.x += overlap;
      const Rect kept = panel.area().within(area);
      if (!kept.empty())
        part.panels.push_back(
            {panel.projection, {panel.window.origin + kept.origin - panel.at, kept.size}, kept.origin - area.origin});
    }
    const auto in_slice = [&](double share) { return (share * whole.size.x - area.origin.x) / width; };
    part.cutouts.clear();
    for (const Share& cut : whole.cutouts)
      for (int lap = 0; lap < (closed ? 2 : 1); ++lap)
        part.cutouts.push_back({{in_slice(cut.low.x + lap), cut.low.y}, {in_slice(cut.high.x + lap), cut.high.y}});
    if (slices_->blend)
      part.blend = Pixel(closed || index > 0 ? overlap : 0, closed || index + 1 < count ? overlap : 0) /
                   static_cast<double>(width);
    if (!whole.surface) continue;
    part.surface = [surface = whole.surface, area, all = whole.size.x](Pixel share) {
      return surface({(area.origin.x + share.x * area.size.x) / all, share.y});
    };
  }
  return slices;
}

std::vector<Screen> ScreenPlan::build(const std::string& name, const Eye& eye) const {
  Screen named;
  named.name = name;
  named.place = place_;
  named.quarter_turns = (quarter_turns_ + 4) % 4;
  std::vector<Screen> screens = make(named, eye);
  if (slices_) screens = slice(screens.front());
  // Parts of one screen follow it across the canvas.
  Int2 next = at_.value_or(Int2(0));
  for (Screen& screen : screens) {
    if (std::max(screen.size.x, screen.size.y) > longest_side)
      screen.fail(fmt::format("is {}x{} pixels; the limit is {} a side", screen.size.x, screen.size.y, longest_side));
    if (!at_) continue;
    if (screen.new_row) next = {at_->x, next.y + screen.turned_size().y};
    screen.at = next;
    next.x += screen.turned_size().x;
  }
  return screens;
}

const config::Kinds<ScreenPlan>& screen_kinds() {
  static const config::Kinds<ScreenPlan> kinds = [] {
    config::Kinds<ScreenPlan> all{wall_kinds(), "flat"};
    for (const config::Kind<ScreenPlan>& lens : lens_kinds()) all.all.push_back(lens);
    return all;
  }();
  return kinds;
}

}  // namespace throng::layout
