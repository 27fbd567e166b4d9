#pragma once

#include "layout/screen_plan.h"

namespace throng::layout {

// A flat wall, as the audience sees it.
struct FlatWall {
  Point top_left;
  // Its right, its up, and the way it faces.
  Turn axes;
  Pixel metres;
};

// How a wall of known size is divided into pixels.
class Pixelation {
 public:
  struct Cabinets {
    Int2 grid{1};
    Int2 pixels{128};
    Pixel metres{0.5};
    Pixel gap{0};

    void describe(config::Table& table);
  };

  std::optional<Int2> size;
  std::optional<double> pitch;
  std::optional<Cabinets> cabinets;

  void describe(config::Table& table);

  // The wall's width and height: those that are given, or those that its pixels come to.
  Pixel metres(const Screen& screen, std::optional<double> width, std::optional<double> height) const;

  // Sets the screen's size and panels. `corner` is the wall's top left in the coordinates that `project` takes.
  void fill(Screen& screen, Pixel corner, Pixel metres,
            const std::function<ProjectionPtr(const Chart&)>& project) const;

  // How far across and down the picture a point of the wall is. The gaps take up none of the picture.
  Pixel share_at(Pixel from_top_left, Pixel metres) const;

 private:
  Int2 count_pixels(const Screen& screen, Pixel metres) const;
};

void fill_flat(Screen& screen, const FlatWall& wall, const Pixelation& pixelation, const Eye& eye);

}  // namespace throng::layout
