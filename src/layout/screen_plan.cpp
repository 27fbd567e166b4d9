#include "layout/screen_plan.h"

namespace throng::layout {
namespace {

bool goes_all_round(const Screen& screen) {
  const Panel& first = screen.panels.front();
  const auto edge = [&](int x) {
    return glm::normalize(first.projection->sight(Pixel(first.window.origin + Int2(x, 0))).direction);
  };
  return first.projection->grain().angle > 0 && first.window.size.x == screen.size.x &&
         glm::length(edge(0) - edge(screen.size.x)) < 1e-7;
}

// On a `closed` screen the area may run past the right edge, into a second lap.
Screen columns_of(const Screen& whole, const Rect& area, bool closed) {
  const int laps = closed ? 2 : 1;
  Screen part = whole;
  part.size = area.size;
  part.sphere.reset();
  part.panels.clear();
  for (Panel panel : whole.panels) {
    panel.window.size.x *= laps;
    const Rect kept = panel.area().within(area);
    if (!kept.empty())
      part.panels.push_back(
          {panel.projection, {panel.window.origin + kept.origin - panel.at, kept.size}, kept.origin - area.origin});
  }
  const auto in_part = [&](double share) { return (share * whole.size.x - area.origin.x) / area.size.x; };
  part.cutouts.clear();
  for (const Share& cut : whole.cutouts)
    for (int lap = 0; lap < laps; ++lap)
      part.cutouts.push_back({{in_part(cut.low.x + lap), cut.low.y}, {in_part(cut.high.x + lap), cut.high.y}});
  if (whole.surface) {
    part.surface = [surface = whole.surface, area, all = whole.size.x](Pixel share) {
      return surface({(area.origin.x + share.x * area.size.x) / all, share.y});
    };
  }
  return part;
}

}  // namespace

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
  const bool closed = goes_all_round(whole);
  const int joins = closed ? count : count - 1;
  const int total = whole.size.x + overlap * joins;
  if (total % count != 0) {
    // Each pixel more of overlap takes one from the remainder, unless the circle is closed.
    const std::string cure = closed ? "" : fmt::format("; an overlap of {} would do", overlap + total % count);
    whole.fail(fmt::format("is {} pixels wide, which {} slices with overlaps of {} do not share equally{}",
                           whole.size.x, count, overlap, cure));
  }
  const int width = total / count;
  if (2 * overlap > width)
    whole.fail(fmt::format("has slices {} pixels wide, so they can overlap by at most half of that", width));

  std::vector<Screen> slices;
  for (int index = 0; index < count; ++index) {
    Screen& part =
        slices.emplace_back(columns_of(whole, {{index * (width - overlap), 0}, {width, whole.size.y}}, closed));
    part.name = fmt::format("{}-{}", whole.name, index + 1);
    const Pixel joined(closed || index > 0, index < joins);
    if (slices_->blend) part.blend = joined * (static_cast<double>(overlap) / width);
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
