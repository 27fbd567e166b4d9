#include "layout/screen_plan.h"

namespace throng::layout {
namespace {

// What the views from the eye share.
struct Lens : ScreenPlan {
  Int2 size{1920, 1080};
  Point turn{0};

  void describe_view(config::Table& table) {
    table.add("size", size, "Width and height").range(1, longest_side).unit("pixels");
    table.add("turn", turn, "Yaw to the left, pitch up, and roll").range(-360, 360).unit("degrees");
  }

  // Square pixels, from -reach to +reach across.
  static Chart chart_of(Int2 pixels, double reach) {
    return Chart::centered(pixels, {reach, reach * pixels.y / pixels.x});
  }

  void add_panel(Screen& screen, const ProjectionPtr& projection, Int2 pixels) const {
    screen.panels.push_back({turned(projection, turn_of(turn)), {{0, 0}, pixels}, {0, screen.size.y}});
    screen.size = {pixels.x, screen.size.y + pixels.y};
  }
};

struct Perspective final : Lens {
  double fov = 70;

  void describe(config::Table& table) override {
    describe_view(table);
    table.add("fov", fov, "Angle from the left edge to the right").range(0.01, 179).unit("degrees");
    describe_placing(table, true);
  }
  std::vector<Screen> make(Screen screen, const Eye& /*eye*/) const override {
    add_panel(screen, plane_projection(chart_of(size, std::tan(fov * degree / 2)), 1), size);
    return {screen};
  }
};

template <Rise Way>
struct Panorama final : Lens {
  double fov = 360;
  double stereo = 0;

  Panorama() { size = {4096, 2048}; }
  void describe(config::Table& table) override {
    describe_view(table);
    table.add("fov", fov, "Angle from the left edge to the right").range(0.01, 360).unit("degrees");
    table.add("stereo", stereo, "Distance between the eyes; the left one's picture takes the top half")
        .range(0, 100)
        .unit("m");
    describe_placing(table, true);
  }
  std::vector<Screen> make(Screen screen, const Eye& eye) const override {
    screen.stereo = stereo > 0;
    if (screen.stereo && size.y % 2 != 0) screen.fail("is a stereo pair, so its height must be even");
    const Int2 pixels(size.x, screen.stereo ? size.y / 2 : size.y);
    Chart chart = chart_of(pixels, fov * degree / 2);
    if (Way == Rise::equirectangular) {
      // A picture taller than the sphere holds all of it, in pixels that are not square.
      const Pixel angles(fov, std::min(180.0, fov * pixels.y / pixels.x));
      chart = Chart::centered(pixels, angles * degree / 2.0);
      screen.sphere = {angles};
    }
    const double offset = 0.5 * stereo * eye.scale;
    add_panel(screen, panorama_projection(chart, Way, -offset), pixels);
    if (screen.stereo) add_panel(screen, panorama_projection(chart, Way, offset), pixels);
    return {screen};
  }
};

struct Fisheye final : Lens {
  double fov = 180;
  double tilt = 0;

  Fisheye() { size = {2048, 2048}; }
  void describe(config::Table& table) override {
    describe_view(table);
    table.add("fov", fov, "Angle across the circle").range(1, 340).unit("degrees");
    table.add("tilt", tilt, "How far the dome leans forward; at 90 its middle is straight ahead")
        .range(-180, 180)
        .unit("degrees");
    describe_placing(table, false);
  }
  std::vector<Screen> make(Screen screen, const Eye& /*eye*/) const override {
    if (size.x != size.y) screen.fail("is a dome master, so it must be square");
    screen.round = true;
    add_panel(screen, turned(fisheye_projection(chart_of(size, fov * degree / 2)), turn_of({0, 90 - tilt, 0})), size);
    return {screen};
  }
};

struct Cubemap final : Lens {
  Cubemap() { size = {1024, 1024}; }
  void describe(config::Table& table) override {
    describe_view(table);
    describe_placing(table, false);
  }
  std::vector<Screen> make(Screen screen, const Eye& /*eye*/) const override {
    if (size.x != size.y) screen.fail("is a cubemap, so 'size' is that of one square face");
    const std::array<std::pair<const char*, Point>, 6> ways{{{"right", {-90, 0, 0}},
                                                             {"left", {90, 0, 0}},
                                                             {"up", {0, 90, 0}},
                                                             {"down", {0, -90, 0}},
                                                             {"front", {0, 0, 0}},
                                                             {"back", {180, 0, 0}}}};
    std::vector<Screen> faces;
    for (const auto& [name, way] : ways) {
      Screen& face = faces.emplace_back(screen);
      face.name = fmt::format("{}-{}", screen.name, name);
      face.new_row = faces.size() == 4;
      add_panel(face, turned(plane_projection(chart_of(size, 1), 1), turn_of(way)), size);
    }
    return faces;
  }
};

struct Orthographic final : Lens {
  double width = 10;
  Pixel offset{0};

  void describe(config::Table& table) override {
    describe_view(table);
    table.add("width", width, "Of the strip that it shows").range(0.001, 1e5).unit("m");
    table.add("offset", offset, "Of its middle, to the right of the eye and above it").range(-1e5, 1e5).unit("m");
    describe_placing(table, true);
  }
  std::vector<Screen> make(Screen screen, const Eye& eye) const override {
    Chart chart = chart_of(size, 0.5 * width * eye.scale);
    chart.origin += offset * eye.scale;
    const Panel strip = anchored_panel(screen, chart.origin, chart.step, size, orthographic_projection);
    add_panel(screen, strip.projection, size);
    screen.panels.back().window = strip.window;
    return {screen};
  }
};

}  // namespace

std::vector<config::Kind<ScreenPlan>> lens_kinds() {
  using Kind = config::Kind<ScreenPlan>;
  return {
      Kind::of<Perspective>("perspective", "A flat picture, straight ahead"),
      Kind::of<Panorama<Rise::cylindrical>>("cylindrical",
                                            "A wall curved round the eye, which keeps verticals straight"),
      Kind::of<Panorama<Rise::equirectangular>>("equirectangular", "Longitude across and latitude down"),
      Kind::of<Fisheye>("fisheye",
                        "A dome master: equidistant, with the front at the bottom and black outside the circle"),
      Kind::of<Cubemap>("cubemap", "Six faces, NAME-right, -left, -up, -down, -front and -back, in two rows"),
      Kind::of<Orthographic>("orthographic", "A strip without perspective, which looks right from anywhere along it"),
  };
}

}  // namespace throng::layout
