#pragma once

#include <cstdint>

#include "base/math.h"

namespace throng {

// Linear light with Rec. 709 primaries.
using Rgb = glm::vec3;

inline float luminance(Rgb color) { return glm::dot(color, Rgb{0.2126F, 0.7152F, 0.0722F}); }

float srgb_from_linear(float linear);
float linear_from_srgb(float encoded);

// From 0xrrggbb in sRGB.
Rgb hex_color(uint32_t hex);

}  // namespace throng
