#pragma once

#include "render/tracer.h"

namespace throng::render {

// The points p for which (p - center) . inverse(shape) (p - center) < 1.
struct Ellipsoid {
  Vec3 center;
  Mat3 shape;
};

// A stand-in for a body that casts about the same shadow, and of the same mean area, in every direction.
using StandIn = std::array<Ellipsoid, 2>;

StandIn fit_ellipsoids(const shape::Mesh& mesh, const Tracer& tracer);

}  // namespace throng::render
