#include "layout/wall.h"

namespace throng::layout {
namespace {

constexpr double millimetre = 0.001;

}  // namespace

void Pixelation::Cabinets::describe(config::Table& table) {
  table.add("grid", grid, "Columns and rows of cabinets").range(1, 256).required();
  table.add("pixels", pixels, "Width and height of one").range(1, 16384).unit("pixels").required();
  table.add("size", metres, "Width and height of its lit area").range(0.01, 100).unit("m").required();
  table.add("gap", gap, "Gap or bezels between neighbors, across and down; it hides what is behind it")
      .range(0, 1e4)
      .unit("mm");
}

void Pixelation::describe(config::Table& table) {
  table.add("size", size, "Width and height").range(1, longest_side).unit("pixels");
  table.add("pitch", pitch, "Or the distance from one LED to the next").range(0.05, 1000).unit("mm");
  table.group("cabinets", cabinets, "Or a grid of cabinets, which gives the width and height too");
}

Pixel Pixelation::metres(const Screen& screen, std::optional<double> width, std::optional<double> height) const {
  if (cabinets && (size || pitch)) screen.fail("has 'cabinets', so it takes no 'size' or 'pitch'");
  if (!cabinets && !size && !pitch) screen.fail("needs one of 'size' in pixels, 'pitch' or 'cabinets'");
  std::optional<Pixel> derived;
  if (cabinets)
    derived = Pixel(cabinets->grid) * cabinets->metres + Pixel(cabinets->grid - 1) * cabinets->gap * millimetre;
  if (size && pitch) derived = Pixel(*size) * (*pitch * millimetre);
  if (!derived && (!width || !height)) screen.fail("needs its width and height in metres");
  const Pixel given(width ? *width : derived->x, height ? *height : derived->y);
  if (std::min(given.x, given.y) < 1e-4) screen.fail(fmt::format("has no area: it is {:g} x {:g} m", given.x, given.y));
  if (derived && glm::length(given - *derived) > 2 * millimetre)
    screen.fail(fmt::format("is {:g} x {:g} m, but its pixels come to {:g} x {:g} m", given.x, given.y, derived->x,
                            derived->y));
  return given;
}

Int2 Pixelation::count_pixels(const Screen& screen, Pixel metres) const {
  if (size) {
    // Anamorphic pixels are up to twice as wide as they are high.
    const auto skew = [&](Pixel pixels) { return std::abs(std::log2(metres.x / pixels.x * pixels.y / metres.y)); };
    if (skew(*size) > 1.01 && skew({size->y, size->x}) < 0.25)
      screen.fail(fmt::format("is {:g} x {:g} m but {}x{} pixels; are its width and height swapped?", metres.x,
                              metres.y, size->x, size->y));
    return *size;
  }
  const Pixel pixels = metres / (*pitch * millimetre);
  for (int axis = 0; axis < 2; ++axis) {
    const char* const way = axis == 0 ? "wide" : "high";
    if (pixels[axis] > longest_side)
      screen.fail(fmt::format("is {:.0f} pixels {}; the limit is {}", pixels[axis], way, longest_side));
    if (std::abs(pixels[axis] - std::round(pixels[axis])) < 0.02 && pixels[axis] > 0.5) continue;
    const double nearest = std::max(1.0, std::round(pixels[axis]));
    const double fewer = std::max(1.0, std::floor(pixels[axis]));
    screen.fail(fmt::format(
        "is {:.2f} pixels {} at a pitch of {:g} mm; the nearest whole sizes are {} ({:.7g} m) and {} ({:.7g} m). "
        "If the pitch is nominal, give the true one: {:.8g} mm makes {}",
        pixels[axis], way, *pitch, fewer, fewer * *pitch * millimetre, fewer + 1, (fewer + 1) * *pitch * millimetre,
        metres[axis] / nearest / millimetre, nearest));
  }
  return glm::round(pixels);
}

void Pixelation::fill(Screen& screen, Pixel corner, Pixel metres,
                      const std::function<ProjectionPtr(const Chart&)>& project) const {
  screen.size = cabinets ? cabinets->grid * cabinets->pixels : count_pixels(screen, metres);
  if (!cabinets || cabinets->gap == Pixel(0)) {
    screen.panels.push_back(anchored_panel(screen, corner, metres / Pixel(screen.size), screen.size, project));
    return;
  }
  const Pixel stride = (cabinets->metres + cabinets->gap * millimetre) * Pixel(1, -1);
  for (int row = 0; row < cabinets->grid.y; ++row) {
    for (int column = 0; column < cabinets->grid.x; ++column) {
      screen.panels.push_back(anchored_panel(screen, corner + Pixel(column, row) * stride,
                                             cabinets->metres / Pixel(cabinets->pixels), cabinets->pixels, project));
      screen.panels.back().at = Int2(column, row) * cabinets->pixels;
    }
  }
}

Pixel Pixelation::share_at(Pixel from_top_left, Pixel metres) const {
  if (!cabinets) return from_top_left / metres;
  const Pixel stride = cabinets->metres + cabinets->gap * millimetre;
  const Pixel before = glm::floor(from_top_left / stride);
  return (before + glm::min((from_top_left - before * stride) / cabinets->metres, 1.0)) / Pixel(cabinets->grid);
}

void fill_flat(Screen& screen, const FlatWall& wall, const Pixelation& pixelation, const Eye& eye) {
  const Point corner = (wall.top_left - eye.position) * wall.axes;
  if (std::abs(corner.z) < millimetre) screen.fail("has the eye in its plane; move the screen or the layout's 'eye'");
  if (corner.z > 0) screen.fail("faces away from the eye; check its 'turn', or which of its corners is which");
  pixelation.fill(screen, corner, wall.metres,
                  [&](const Chart& chart) { return turned(plane_projection(chart, -corner.z), wall.axes); });
  screen.surface = [wall](Pixel share) {
    return wall.top_left + wall.axes * Point(share * wall.metres * Pixel(1, -1), 0);
  };
}

}  // namespace throng::layout
