#pragma once

#include <bit>
#include <functional>
#include <vector>

#include "base/color.h"

namespace throng::shape {

// What a body's markings say about one point of its skin.
struct Texel {
  // Multiplies the material's color.
  Rgb color{1};
  // Multiplies the material's mirror share.
  float mirror = 1;
  // Added to the normal, along the body's own Y and Z.
  Vec2 tilt{0};
  // Multiplies the material's roughness.
  float roughness = 1;
  // The share of the light that passes straight through.
  float clear = 0;
};

// One inside the radius and zero outside, with a soft edge.
inline float inside(float distance, float radius, float softness) {
  return 1 - smoothstep(radius - softness, radius + softness, distance);
}

// Of a picture that is kept at every size: the level at which so many texels of the finest are one.
inline float level_for(float texels, size_t levels) {
  // A float's bits are a piecewise linear logarithm.
  const auto bits = std::bit_cast<uint32_t>(std::max(1.0F, texels));
  return std::min(static_cast<float>(bits) * 0x1p-23F - 127, static_cast<float>(levels - 1));
}

// Markings, painted once and kept at every size.
class Texture {
 public:
  // The sides are powers of two. `span` is the length in metres that the width covers.
  Texture(Int2 size, float span, const std::function<Texel(Vec2 uv)>& paint);

  // Averaged over about `footprint` metres.
  Texel at(Vec2 uv, float footprint) const;
  // Whether any of it is clear.
  bool sheer() const;
  // Multiplies a footprint on a triangle with these coordinates and this area, if its texels lie thinner than usual.
  float thinning(const std::array<Vec2, 3>& uvs, float area) const;

  // Each is half the size of the last.
  struct Level {
    Int2 size;
    std::vector<Texel> texels;
  };
  const std::vector<Level>& levels() const { return levels_; }
  float texels_per_metre() const { return texels_per_metre_; }

 private:
  std::vector<Level> levels_;
  float texels_per_metre_;
};

}  // namespace throng::shape
