#pragma once

#include <memory>

#include "layout/projection.h"

// Each projection looks along -Z from the origin. It is written in coordinates of its own, with y up,
// and a Chart ties those to pixels.
namespace throng::layout {

using ProjectionPtr = std::shared_ptr<const Projection>;

struct Chart {
  // The coordinates of pixel (0, 0), and the size of a pixel.
  Pixel origin;
  Pixel step;

  // A window of `pixels` at the origin, from -reach to +reach.
  static Chart centered(Pixel pixels, Pixel reach) { return {{-reach.x, reach.y}, 2.0 * reach / pixels}; }
  Pixel coordinates(Pixel pixel) const { return origin + pixel * step * Pixel(1, -1); }
  Pixel pixel(Pixel coordinates) const { return (coordinates - origin) / step * Pixel(1, -1); }
  double widest_step() const { return std::max(step.x, step.y); }
};

// Metres on a plane that lies `distance` ahead.
ProjectionPtr plane_projection(const Chart& chart, double distance);
// Metres round and up the inside of an upright cylinder, whose axis passes through `center`.
ProjectionPtr cylinder_projection(const Chart& chart, double radius, Point center);

enum class Rise {
  // Height on a cylinder of radius one.
  cylindrical,
  // Latitude, in radians.
  equirectangular
};

// Radians of longitude across. Rays start `eye_offset` metres to the right of the origin, or less toward the poles.
ProjectionPtr panorama_projection(const Chart& chart, Rise rise, double eye_offset);
// Radians from the middle, equally spaced.
ProjectionPtr fisheye_projection(const Chart& chart);
// Metres on the plane through the origin, from which parallel rays start.
ProjectionPtr orthographic_projection(const Chart& chart);

ProjectionPtr turned(ProjectionPtr inner, const Turn& turn);
// Pixel p of the result is pixel p * factor + shift of the inner one.
ProjectionPtr resampled(ProjectionPtr inner, Pixel factor, Pixel shift);

}  // namespace throng::layout
