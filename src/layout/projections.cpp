#include "layout/projections.h"

namespace throng::layout {
namespace {

struct Charted : Projection {
  Chart chart{};
  Grain grain() const override { return {chart.widest_step()}; }
};

struct Plane final : Charted {
  double distance = 1;

  Sight sight(Pixel pixel) const override { return {.direction = {chart.coordinates(pixel), -distance}}; }
  std::optional<Pixel> locate(Point point) const override {
    if (point.z >= 0) return std::nullopt;
    return chart.pixel(Pixel(point) * (distance / -point.z));
  }
  Grain grain() const override { return {chart.widest_step() / distance}; }
};

struct Cylinder final : Charted {
  double radius = 1;
  Point center{0};

  Sight sight(Pixel pixel) const override {
    const Pixel at = chart.coordinates(pixel);
    return {.direction = center + Point(radius * std::sin(at.x / radius), at.y, -radius * std::cos(at.x / radius))};
  }
  // The inside of the wall is where a line from the eye leaves the cylinder.
  std::optional<Pixel> locate(Point point) const override {
    const glm::dvec2 level(point.x, point.z);
    const glm::dvec2 axis(center.x, center.z);
    const double along = glm::dot(level, axis);
    const double squared = along * along - glm::dot(level, level) * (glm::dot(axis, axis) - radius * radius);
    if (squared <= 0 || along + std::sqrt(squared) <= 0) return std::nullopt;
    const Point wall = point * ((along + std::sqrt(squared)) / glm::dot(level, level)) - center;
    return chart.pixel({radius * std::atan2(wall.x, -wall.z), wall.y});
  }
  double period() const override { return 360 * degree * radius / chart.step.x; }

  Grain grain() const override {
    const double off_axis = std::hypot(center.x, center.z);
    return {chart.widest_step() /
            (off_axis < radius ? radius - off_axis : std::sqrt(off_axis * off_axis - radius * radius))};
  }
};

struct Panorama final : Charted {
  Rise rise = Rise::cylindrical;
  double eye_offset = 0;

  double period() const override { return 360 * degree / chart.step.x; }

  Sight sight(Pixel pixel) const override {
    const Pixel at = chart.coordinates(pixel);
    const double latitude = rise == Rise::cylindrical ? std::atan(at.y) : at.y;
    const double level = std::cos(latitude);
    const Pixel around(std::cos(at.x), std::sin(at.x));
    return {Point(around.x, 0, around.y) * (eye_offset * level),
            {around.y * level, std::sin(latitude), -around.x * level}};
  }
  std::optional<Pixel> locate(Point point) const override {
    // The ray is tangent to a circle of radius eye_offset * cos(latitude), which gives a quadratic in cos squared.
    const double level_squared = point.x * point.x + point.z * point.z;
    const double offset_squared = eye_offset * eye_offset;
    const double sum = level_squared + point.y * point.y + offset_squared;
    if (level_squared == 0 || sum <= 2 * offset_squared) return std::nullopt;
    const double cosine_squared = 2 * level_squared / (sum + std::sqrt(sum * sum - 4 * offset_squared * level_squared));
    const double ahead = std::sqrt(level_squared - offset_squared * cosine_squared);
    const double longitude = std::atan2(point.x, -point.z) - std::atan2(eye_offset * std::sqrt(cosine_squared), ahead);
    return chart.pixel({std::remainder(longitude, 360 * degree),
                        rise == Rise::cylindrical ? point.y / ahead : std::atan2(point.y, ahead)});
  }
};

struct Fisheye final : Charted {
  Sight sight(Pixel pixel) const override {
    const Pixel at = chart.coordinates(pixel);
    const double angle = glm::length(at);
    return {.direction = {at * (angle > 0 ? std::sin(angle) / angle : 1), -std::cos(angle)}};
  }
  std::optional<Pixel> locate(Point point) const override {
    const double aside = std::hypot(point.x, point.y);
    if (aside == 0 && point.z >= 0) return std::nullopt;
    return chart.pixel(Pixel(point) * (aside > 0 ? std::atan2(aside, -point.z) / aside : 0));
  }
};

struct Orthographic final : Charted {
  Sight sight(Pixel pixel) const override { return {{chart.coordinates(pixel), 0}, {0, 0, -1}}; }
  std::optional<Pixel> locate(Point point) const override {
    if (point.z >= 0) return std::nullopt;
    return chart.pixel(Pixel(point));
  }
  Grain grain() const override { return {0, chart.widest_step()}; }
};

struct Turned final : Projection {
  ProjectionPtr inner;
  Turn turn{1};

  Sight sight(Pixel pixel) const override {
    const Sight own = inner->sight(pixel);
    return {turn * own.origin, turn * own.direction};
  }
  std::optional<Pixel> locate(Point point) const override { return inner->locate(point * turn); }
  Grain grain() const override { return inner->grain(); }
  double period() const override { return inner->period(); }
};

struct Resampled final : Projection {
  ProjectionPtr inner;
  Pixel factor{1};
  Pixel shift{0};

  Sight sight(Pixel pixel) const override { return inner->sight(pixel * factor + shift); }
  std::optional<Pixel> locate(Point point) const override {
    const std::optional<Pixel> pixel = inner->locate(point);
    return pixel ? std::optional((*pixel - shift) / factor) : std::nullopt;
  }
  double period() const override { return inner->period() / factor.x; }
  Grain grain() const override {
    const double widest = std::max(factor.x, factor.y);
    return {inner->grain().angle * widest, inner->grain().width * widest};
  }
};

template <typename Kind>
std::shared_ptr<Kind> charted(const Chart& chart) {
  auto made = std::make_shared<Kind>();
  made->chart = chart;
  return made;
}

}  // namespace

Turn turn_of(Point yaw_pitch_roll) {
  const auto about = [](int axis, double degrees) {
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    Turn turn(1);
    turn[first][first] = turn[second][second] = std::cos(degrees * degree);
    turn[first][second] = std::sin(degrees * degree);
    turn[second][first] = -turn[first][second];
    return turn;
  };
  return about(1, yaw_pitch_roll.x) * about(0, yaw_pitch_roll.y) * about(2, yaw_pitch_roll.z);
}

ProjectionPtr plane_projection(const Chart& chart, double distance) {
  const auto made = charted<Plane>(chart);
  made->distance = distance;
  return made;
}

ProjectionPtr cylinder_projection(const Chart& chart, double radius, Point center) {
  const auto made = charted<Cylinder>(chart);
  made->radius = radius;
  made->center = center;
  return made;
}

ProjectionPtr panorama_projection(const Chart& chart, Rise rise, double eye_offset) {
  const auto made = charted<Panorama>(chart);
  made->rise = rise;
  made->eye_offset = eye_offset;
  return made;
}

ProjectionPtr fisheye_projection(const Chart& chart) { return charted<Fisheye>(chart); }

ProjectionPtr orthographic_projection(const Chart& chart) { return charted<Orthographic>(chart); }

ProjectionPtr turned(ProjectionPtr inner, const Turn& turn) {
  const auto made = std::make_shared<Turned>();
  made->inner = std::move(inner);
  made->turn = turn;
  return made;
}

ProjectionPtr resampled(ProjectionPtr inner, Pixel factor, Pixel shift) {
  const auto made = std::make_shared<Resampled>();
  made->inner = std::move(inner);
  made->factor = factor;
  made->shift = shift;
  return made;
}

}  // namespace throng::layout
