#pragma once

#include "render/cast.h"

namespace throng::render {

// What a body's finishes and its material's pictures say about one hit.
struct Pictured {
  // Multiplies the color.
  Rgb color{1};
  // To add to the normal on its front, in the body's own axes.
  Vec3 tilt{0};
  // These two are the finish's.
  float clear = 0;
  float translucency = 0;
};

// Averaged over a footprint in the body's own units.
Pictured pictured(const Actor& actor, const stage::Material& material, const Hit& hit, float footprint);

}  // namespace throng::render
