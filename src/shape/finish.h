#pragma once

#include <memory>
#include <optional>

#include "shape/bitmap.h"

namespace throng::shape {

// The look that a part of a body brings with it. Any picture may be missing.
struct Finish {
  enum class Wrap : uint8_t { repeat, clamp, mirror };

  Rgb color{1};
  float opacity = 1;
  // With this, a point is either all there or not at all.
  std::optional<float> cutoff{};
  // Of the light that it scatters, the share that leaves by the other side.
  float translucency = 0;
  std::array<Wrap, 2> wraps{};
  std::shared_ptr<const Bitmap> texture{};
  // Its alpha multiplies the opacity; or if it has none, its gray.
  std::shared_ptr<const Bitmap> mask{};
  // In the axes of U, V and the normal.
  std::shared_ptr<const Bitmap> normals{};

  // Each is averaged over about `width`, in texture coordinates.
  Vec4 read(const Bitmap& bitmap, Vec2 uv, float width) const;
  Rgb color_at(Vec2 uv, float width) const { return texture ? color * Rgb(read(*texture, uv, width)) : color; }
  float clear_at(Vec2 uv, float width) const;

  bool sheer() const { return mask || opacity < 1; }
  uint64_t hash() const;
};

}  // namespace throng::shape
