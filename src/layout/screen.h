#pragma once

#include <functional>
#include <string>
#include <vector>

#include "config/node.h"
#include "layout/projections.h"

namespace throng::layout {

// A window on one projection. Most screens are one panel; cabinets with gaps, and the eyes of a stereo pair, are more.
struct Panel {
  ProjectionPtr projection;
  Rect window;
  // Its top left corner in the screen's picture.
  Int2 at{0};

  Rect area() const { return {at, window.size}; }
};

// A rectangle in shares of a screen's width and height, from its top left corner.
struct Share {
  Pixel low;
  Pixel high;
};

// What a 360 player needs to know of an equirectangular picture.
struct Sphere {
  // Degrees across and down.
  Pixel fov;
};

// One picture that goes to the media server.
struct Screen {
  std::string name;
  config::Place place;
  Int2 size{0};
  std::vector<Panel> panels;

  // What stays black: cutouts, and for a dome all outside the circle.
  std::vector<Share> cutouts;
  bool round = false;
  // The shares of its width, at the left and right, over which it fades into its neighbors.
  Pixel blend{0};
  // The left eye is above the right.
  bool stereo = false;
  std::optional<Sphere> sphere;

  // On the canvas: its top left corner, if that is settled, and its quarter turns clockwise.
  std::optional<Int2> at;
  int quarter_turns = 0;
  // Starts a new row when packed.
  bool new_row = false;

  // The point of the venue at a share of its width and height, for the plan drawing. Empty if it has no place there.
  std::function<Point(Pixel share)> surface;

  Rect bounds() const { return {{0, 0}, size}; }
  Int2 turned_size() const { return quarter_turns % 2 == 0 ? size : Int2(size.y, size.x); }
  Rect on_canvas() const { return {at.value_or(Int2(0)), turned_size()}; }

  // Whether every pixel of an area stays black.
  bool hides(const Rect& area) const;
  // By column: the share of full light. Empty if it has no blend.
  std::vector<float> blend_ramp() const;
  // Where a point, given as in a Sight, shows in the picture. For a stereo screen, in the left eye's.
  std::optional<Pixel> locate(Point point) const;
  // Along its middle lines. Nothing if it has no place in the venue.
  std::optional<Pixel> metres() const;
  // The same view in another number of pixels.
  void resize(Int2 new_size);

  [[noreturn]] void fail(std::string_view cause) const;
};

// A panel whose top left is at `corner` in the coordinates that `project` takes. Its pixels are counted from
// the origin of those, not from the corner. Screens that abut then share their samples, and join without a seam.
Panel anchored_panel(const Screen& screen, Pixel corner, Pixel step, Int2 pixels,
                     const std::function<ProjectionPtr(const Chart&)>& project);

}  // namespace throng::layout
