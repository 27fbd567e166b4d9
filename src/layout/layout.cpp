#include "layout/layout.h"

#include <set>

#include "layout/canvas.h"
#include "layout/wall.h"

namespace throng::layout {
namespace {

constexpr size_t most_screens = 512;

struct Room {
  config::Place place;
  Point metres{0};
  Pixelation pixelation;
  bool floor = true;
  bool ceiling = true;

  void describe(config::Table& table) {
    table.note_place(place);
    table.add("width", metres.x, "From left to right").range(0, 1e4).unit("m").required();
    table.add("depth", metres.z, "From front to back").range(0, 1e4).unit("m").required();
    table.add("height", metres.y, "From the floor, whose middle is the origin").range(0, 1e4).unit("m").required();
    table.add("pitch", pixelation.pitch, "Distance from one pixel to the next").range(0.05, 1000).unit("mm").required();
    table.add("floor", floor, "Whether the floor is a screen");
    table.add("ceiling", ceiling, "Whether the ceiling is a screen");
  }

  std::vector<Screen> screens(const Eye& eye) const {
    std::vector<std::pair<const char*, Point>> ways{
        {"left", {90, 0, 0}}, {"front", {0, 0, 0}}, {"right", {-90, 0, 0}}, {"back", {180, 0, 0}}};
    if (floor) ways.emplace_back("floor", Point(0, -90, 0));
    if (ceiling) ways.emplace_back("ceiling", Point(0, 90, 0));
    std::vector<Screen> all;
    for (const auto& [name, way] : ways) {
      Screen& screen = all.emplace_back();
      screen.name = name;
      screen.place = place;
      screen.new_row = all.size() == 5;
      const Turn axes = turn_of(way);
      const Point sides = glm::abs(metres * axes);
      const Point top_left = Point(0, metres.y / 2, 0) + axes * (sides * Point(-0.5, 0.5, -0.5));
      fill_flat(screen, {top_left, axes, pixelation.metres(screen, sides.x, sides.y)}, pixelation, eye);
    }
    return all;
  }
};

struct Venue final : LayoutPlan {
  std::optional<Room> room;
  std::vector<config::Named<std::shared_ptr<const ScreenPlan>>> plans;

  void describe(config::Table& table) override {
    describe_venue(table);
    table.group("room", room, "A box of screens: left, front, right, back, floor and ceiling");
    table.group("screens", plans, "The screens, by name", screen_kinds());
    table.check("screens", [this] { return room || !plans.empty() ? "" : "must hold at least one screen"; });
  }

  std::vector<Screen> screens(const Eye& eye) const override {
    std::vector<Screen> all = room ? room->screens(eye) : std::vector<Screen>();
    for (const auto& plan : plans)
      for (Screen& screen : plan.value->build(plan.name, eye)) all.push_back(std::move(screen));
    return all;
  }
};

struct Single final : LayoutPlan {
  std::shared_ptr<ScreenPlan> plan;

  void describe(config::Table& table) override {
    describe_venue(table);
    plan->describe(table);
  }
  std::vector<Screen> screens(const Eye& eye) const override { return plan->build("main", eye); }
};

// Edges are scaled rather than sizes, so screens that touch still touch.
void scale_screen(Screen& screen, double scale) {
  const Rect area = screen.on_canvas();
  const Pixel first = glm::round(Pixel(area.origin) * scale);
  const Pixel last = glm::round(Pixel(area.end()) * scale);
  if (std::min(last.x - first.x, last.y - first.y) < 1 || std::max(last.x, last.y) > longest_side)
    screen.fail(fmt::format("cannot be scaled by {}: it must have at least one pixel, and lie within {} of them", scale,
                            longest_side));
  const Int2 size(last - first);
  screen.at = first;
  screen.resize(screen.quarter_turns % 2 == 0 ? size : Int2(size.y, size.x));
}

}  // namespace

const Screen& Layout::named(const std::optional<std::string>& name) const {
  std::vector<std::string> names;
  for (const Screen& screen : screens) {
    if (name ? screen.name == *name : screens.size() == 1) return screen;
    names.push_back(screen.name);
  }
  if (!name) throw InputError("give --screen; the choices are {}", join(names));
  throw InputError("--screen: the layout has no screen '{}'; {}", *name, suggest(*name, names));
}

std::pair<Grain, Grain> Layout::grains() const {
  Grain finest{1e9, 1e9};
  Grain coarsest;
  for (const Screen& screen : screens) {
    for (const Panel& panel : screen.panels) {
      const Grain grain = panel.projection->grain();
      // By their widths at ten metres.
      if (grain.width + 10 * grain.angle < finest.width + 10 * finest.angle) finest = grain;
      coarsest = {std::max(coarsest.angle, grain.angle), std::max(coarsest.width, grain.width)};
    }
  }
  return {finest, coarsest};
}

void LayoutPlan::describe_venue(config::Table& table) {
  table.version();
  table.extends();
  table.add("eye", eye_.position, "Where in the venue the picture looks right from; it rides the scene's camera")
      .range(-1e4, 1e4)
      .unit("m");
  table.add("scale", eye_.scale, "Metres of the scene for a metre of the venue, in stereo and orthographic views")
      .range(1e-4, 1e4);
  table.add("canvas", canvas_, "Width and height of the packed picture")
      .range(1, longest_side)
      .unit("pixels")
      .by_default("the least that holds the screens");
}

Layout LayoutPlan::build(double scale) const {
  Layout layout{screens(eye_), {}, eye_.position};
  std::set<std::string> names;
  for (const Screen& screen : layout.screens) {
    // Some file systems would take the two for one file.
    if (!names.insert(lowercase(screen.name)).second) screen.fail("has the same name as another");
    if (names.size() > most_screens) screen.fail(fmt::format("is past the limit of {} screens", most_screens));
  }
  const Pixel canvas = glm::round(Pixel(pack(layout.screens, canvas_)) * scale);
  for (Screen& screen : layout.screens) scale_screen(screen, scale);
  if (std::max(canvas.x, canvas.y) > longest_side)
    throw InputError("--scale {} makes the canvas over {} pixels a side", scale, longest_side);
  layout.canvas = canvas;
  return layout;
}

const config::Kinds<LayoutPlan>& layout_kinds() {
  static const config::Kinds<LayoutPlan> kinds = [] {
    config::Kinds<LayoutPlan> all{{}, "perspective"};
    for (const config::Kind<ScreenPlan>& kind : screen_kinds().all) {
      const auto make = [&kind] {
        auto single = std::make_shared<Single>();
        single->plan = kind.make();
        return single;
      };
      all.all.push_back({kind.name, kind.help, make, kind.signs, false});
    }
    all.all.push_back(config::Kind<LayoutPlan>::of<Venue>(
        "venue",
        "Several screens. A layout of one screen may instead give that screen's type and keys beside these first six",
        {"screens", "room"}));
    return all;
  }();
  return kinds;
}

}  // namespace throng::layout
