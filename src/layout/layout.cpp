#include "layout/layout.h"

namespace throng::layout {
namespace {

constexpr double degree = std::numbers::pi / 180;
constexpr int longest_side = 65536;

// A window from -reach to +reach of some pair of coordinates, with y up.
struct Chart {
  Pixel pixels;
  Pixel reach;

  Pixel coordinates(Pixel pixel) const { return (2.0 * pixel / pixels - 1.0) * reach * Pixel(1, -1); }
  Pixel pixel(Pixel coordinates) const { return (coordinates * Pixel(1, -1) / reach + 1.0) * pixels / 2.0; }
};

struct Cylindrical final : Projection {
  Chart chart;
  explicit Cylindrical(Chart made) : chart(made) {}
  Sight sight(Pixel pixel) const override {
    const Pixel at = chart.coordinates(pixel);
    return {.direction = {std::sin(at.x), at.y, -std::cos(at.x)}};
  }
  std::optional<Pixel> locate(Point point) const override {
    return chart.pixel({std::atan2(point.x, -point.z), point.y / std::hypot(point.x, point.z)});
  }
};

struct Equirectangular final : Projection {
  Chart chart;
  explicit Equirectangular(Chart made) : chart(made) {}
  Sight sight(Pixel pixel) const override {
    const Pixel at = chart.coordinates(pixel);
    return {.direction = {std::sin(at.x) * std::cos(at.y), std::sin(at.y), -std::cos(at.x) * std::cos(at.y)}};
  }
  std::optional<Pixel> locate(Point point) const override {
    return chart.pixel({std::atan2(point.x, -point.z), std::atan2(point.y, std::hypot(point.x, point.z))});
  }
};

struct Perspective final : Projection {
  Chart chart;
  explicit Perspective(Chart made) : chart(made) {}
  Sight sight(Pixel pixel) const override { return {.direction = {chart.coordinates(pixel), -1}}; }
  std::optional<Pixel> locate(Point point) const override {
    if (point.z >= 0) return std::nullopt;
    return chart.pixel(Pixel(point) / -point.z);
  }
};

template <typename Kind>
struct Plan final : LayoutPlan {
  static constexpr bool flat = std::is_same_v<Kind, Perspective>;
  double fov = flat ? 70 : 360;

  void describe(config::Table& table) override {
    LayoutPlan::describe(table);
    table.add("fov", fov, "Angle from the left edge to the right").range(0.01, flat ? 179 : 360).unit("degrees");
  }
  std::shared_ptr<const Projection> project(Pixel pixels) const override {
    const double reach = flat ? std::tan(fov * degree / 2) : fov * degree / 2;
    return std::make_shared<Kind>(Chart{pixels, {reach, reach * size.y / size.x}});
  }
};

}  // namespace

void LayoutPlan::describe(config::Table& table) {
  table.version();
  table.add("size", size, "Width and height").range(1, longest_side).unit("pixels");
}

Screen LayoutPlan::build(double scale) const {
  const Pixel pixels = glm::max(Pixel(1), glm::round(Pixel(size) * scale));
  if (std::max(pixels.x, pixels.y) > longest_side)
    throw InputError("--scale {} makes the picture {}x{}; the limit is {} a side", scale, pixels.x, pixels.y,
                     longest_side);
  return {project(pixels), {{0, 0}, pixels}};
}

const config::Kinds<LayoutPlan>& layout_kinds() {
  using Kind = config::Kind<LayoutPlan>;
  static const config::Kinds<LayoutPlan> kinds{
      {
          Kind::of<Plan<Perspective>>("perspective", "A flat picture, straight ahead"),
          Kind::of<Plan<Cylindrical>>("cylindrical", "A wall curved round the eye, which keeps verticals straight"),
          Kind::of<Plan<Equirectangular>>("equirectangular", "Longitude across and latitude down"),
      },
      "perspective"};
  return kinds;
}

}  // namespace throng::layout
