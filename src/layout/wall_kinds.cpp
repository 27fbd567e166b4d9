#include "layout/wall.h"

namespace throng::layout {
namespace {

struct Cutout {
  Pixel from{0};
  Pixel size{0};

  void describe(config::Table& table) {
    table.add("from", from, "Its bottom left corner, from the screen's").range(-1e4, 1e4).unit("m").required();
    table.add("size", size, "Its width and height").range(0.001, 1e4).unit("m").required();
  }
};

// What flat and curved walls share.
struct Wall : ScreenPlan {
  std::optional<double> width;
  std::optional<double> height;
  Pixelation pixelation;
  std::vector<Cutout> cutouts;

  void describe(config::Table& table) override {
    table.add("width", width, "Along its surface").range(0, 1e4).unit("m");
    table.add("height", height, "Up its surface").range(0, 1e4).unit("m");
    pixelation.describe(table);
    table.group("cutouts", cutouts, "Holes, such as a doorway, which stay black");
    describe_placing(table, true);
  }

  void cut(Screen& screen, Pixel metres) const {
    for (const Cutout& hole : cutouts) {
      const Pixel low(hole.from.x, metres.y - hole.from.y - hole.size.y);
      const Share share{pixelation.share_at(low, metres), pixelation.share_at(low + hole.size, metres)};
      if (share.low.x >= 1 || share.low.y >= 1 || share.high.x <= 0 || share.high.y <= 0)
        screen.fail("has a cutout that lies wholly outside it");
      screen.cutouts.push_back(share);
    }
  }
};

struct Corners {
  Point top_left{0};
  Point top_right{0};
  Point bottom_left{0};
  std::optional<Point> bottom_right;

  void describe(config::Table& table) {
    table.add("top_left", top_left, "As the audience sees it").range(-1e4, 1e4).unit("m").required();
    table.add("top_right", top_right, "As the audience sees it").range(-1e4, 1e4).unit("m").required();
    table.add("bottom_left", bottom_left, "As the audience sees it").range(-1e4, 1e4).unit("m").required();
    table.add("bottom_right", bottom_right, "Only checked").range(-1e4, 1e4).unit("m");
  }

  FlatWall wall(const Screen& screen) const {
    const Point right = top_right - top_left;
    const Point up = top_left - bottom_left;
    const Point facing = glm::cross(right, up);
    if (glm::length(facing) < 1e-8) screen.fail("has no area: its corners lie on one line");
    const Turn axes(glm::normalize(right), glm::normalize(glm::cross(facing, right)), glm::normalize(facing));
    // A survey is good to a centimetre or so.
    const double astray =
        std::max(std::abs(glm::dot(up, axes[0])), bottom_right ? glm::length(*bottom_right - bottom_left - right) : 0);
    if (astray > 0.02) screen.fail(fmt::format("is not a rectangle: a corner is {:.3f} m out", astray));
    return {top_left, axes, {glm::length(right), glm::dot(up, axes[1])}};
  }
};

struct Flat final : Wall {
  std::optional<Point> center;
  std::optional<Point> turn;
  std::optional<Corners> corners;

  void describe(config::Table& table) override {
    table.add("center", center, "Its middle").range(-1e4, 1e4).unit("m");
    table.add("turn", turn, "Yaw, pitch and roll of someone who faces it: [90, 0, 0] is a left wall")
        .range(-360, 360)
        .unit("degrees")
        .by_default("[0, 0, 0]");
    table.group("corners", corners, "Or its corners, in place of center, turn, width and height");
    Wall::describe(table);
  }

  std::vector<Screen> make(Screen screen, const Eye& eye) const override {
    if (corners && (center || turn || width || height))
      screen.fail("has 'corners', so it takes no 'center', 'turn', 'width' or 'height'");
    if (!corners && !center) screen.fail("needs a 'center' or 'corners'");
    FlatWall wall = corners ? corners->wall(screen) : FlatWall{{}, turn_of(turn.value_or(Point(0))), {}};
    wall.metres =
        corners ? pixelation.metres(screen, wall.metres.x, wall.metres.y) : pixelation.metres(screen, width, height);
    if (center) wall.top_left = *center + wall.axes * Point(wall.metres * Pixel(-0.5, 0.5), 0);
    fill_flat(screen, wall, pixelation, eye);
    cut(screen, wall.metres);
    return {screen};
  }
};

struct Curved final : Wall {
  Point center{0};
  Point turn{0};
  double radius = 1;
  std::optional<double> arc;

  void describe(config::Table& table) override {
    table.add("center", center, "The point of its axis at half its height").range(-1e4, 1e4).unit("m");
    table.add("turn", turn, "Yaw, pitch and roll of someone there who faces its middle")
        .range(-360, 360)
        .unit("degrees");
    table.add("radius", radius, "From its axis").range(0, 1e4).unit("m").required();
    table.add("arc", arc, "Angle that it spans, in place of a width").range(0, 360).unit("degrees");
    Wall::describe(table);
  }

  std::vector<Screen> make(Screen screen, const Eye& eye) const override {
    if (arc && width) screen.fail("takes an 'arc' or a 'width', not both");
    if (radius < 1e-4) screen.fail("has no area: its radius is 0");
    const Pixel metres = pixelation.metres(screen, arc ? *arc * degree * radius : width, height);
    const double half_arc = 0.5 * metres.x / radius;
    if (half_arc > 180.01 * degree)
      screen.fail(fmt::format("goes {:.1f} degrees round, which is more than a circle", 2 * half_arc / degree));
    const Turn axes = turn_of(turn);
    const Point axis = (center - eye.position) * axes;
    // The eye must be on the inner side of the wall's tangent plane, all along the wall.
    const double eye_angle = std::abs(std::atan2(-axis.x, axis.z));
    const double clearance = radius - std::hypot(axis.x, axis.z) * std::cos(std::max(0.0, eye_angle - half_arc));
    if (clearance < 0.001 || std::abs(radius - std::hypot(axis.x, axis.z)) < 1e-6)
      screen.fail("has the eye in or behind its surface; move the screen or the layout's 'eye'");

    pixelation.fill(screen, metres * Pixel(-0.5, 0.5), metres,
                    [&](const Chart& chart) { return turned(cylinder_projection(chart, radius, axis), axes); });
    screen.surface = [whole = turned(cylinder_projection(Chart::centered(Pixel(1), 0.5 * metres), radius, axis), axes),
                      from = eye.position](Pixel share) { return from + whole->sight(share).direction; };
    cut(screen, metres);
    return {screen};
  }
};

}  // namespace

std::vector<config::Kind<ScreenPlan>> wall_kinds() {
  using Kind = config::Kind<ScreenPlan>;
  return {
      Kind::of<Flat>("flat", "A flat screen, seen off-axis from the eye",
                     {"corners", "center", "width", "height", "pitch", "cabinets"}),
      Kind::of<Curved>("curved", "The inside of a cylinder, seen from the eye", {"radius"}),
  };
}

}  // namespace throng::layout
