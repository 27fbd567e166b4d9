#pragma once

#include <span>

#include "layout/screen.h"
#include "media/image.h"
#include "render/settings.h"

namespace throng::render {

// An area of a screen, and the image of that size which receives it.
struct Target {
  const layout::Screen* screen;
  Rect area;
  media::Image* image;
};

// Something that can render an area of any projection's plane, row by row: first the light and coverage, and then
// each of its passes.
struct Brush {
  Int2 tile_size;
  std::function<std::vector<Vec4>(const layout::Projection&, const Rect&)> render;
  // With no values.
  std::vector<media::Pass> passes{};
  // False if it gives only the passes, which then replace what the targets had.
  bool lights = true;
};

// Told the share of a picture that is done, from any thread.
using Report = std::function<void(double)>;

// Cuts the targets' panels into tiles, leaves out what the screens hide, and adds the glow.
void paint(std::span<const Target> targets, const Brush& brush, const Glow& glow, float weight, const Report& report);

}  // namespace throng::render
