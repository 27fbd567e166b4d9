#pragma once

#include <vector>

#include "base/color.h"

namespace throng::media {

// Linear light, row by row from the top.
struct Image {
  Int2 size{0};
  std::vector<Rgb> pixels;

  Image() = default;
  explicit Image(Int2 image_size) : size(image_size), pixels(bounds().area()) {}

  Rect bounds() const { return {{0, 0}, size}; }
  Rgb& operator[](Int2 pixel) { return pixels[bounds().index(pixel)]; }
  const Rgb& operator[](Int2 pixel) const { return pixels[bounds().index(pixel)]; }
};

}  // namespace throng::media
