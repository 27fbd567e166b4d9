#pragma once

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
  // Added to the normal, in the body's own axes.
  Vec3 tilt{0};
  // Multiplies the material's roughness.
  float roughness = 1;
};

// One inside the radius and zero outside, with a soft edge.
inline float inside(float distance, float radius, float softness) {
  return 1 - smoothstep(radius - softness, radius + softness, distance);
}

// Markings, painted once and kept at every size.
class Texture {
 public:
  // The sides are powers of two. `span` is the length in metres that the width covers.
  Texture(Int2 size, float span, const std::function<Texel(Vec2 uv)>& paint);

  // Averaged over about `footprint` metres.
  Texel at(Vec2 uv, float footprint) const;
  // Multiplies a footprint on a triangle with these coordinates and this area, if its texels lie thinner than usual.
  float thinning(const std::array<Vec2, 3>& uvs, float area) const;

 private:
  struct Level {
    Int2 size;
    std::vector<Texel> texels;
  };

  std::vector<Level> levels_;
  float texels_per_metre_;
};

}  // namespace throng::shape
