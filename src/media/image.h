#pragma once

#include <vector>

#include "base/color.h"

namespace throng::media {

// Linear light, row by row from the top.
struct Image {
  Int2 size{0};
  std::vector<Rgb> pixels;
  // Coverage, by which the light is already multiplied. Empty if nothing needs it.
  std::vector<float> alpha;

  Image() = default;
  explicit Image(Int2 image_size, bool with_alpha = false)
      : size(image_size), pixels(bounds().area()), alpha(with_alpha ? pixels.size() : 0) {}

  Rect bounds() const { return {{0, 0}, size}; }
  Rgb& operator[](Int2 pixel) { return pixels[bounds().index(pixel)]; }
  const Rgb& operator[](Int2 pixel) const { return pixels[bounds().index(pixel)]; }

  void add(Int2 pixel, Vec4 light) {
    (*this)[pixel] += Rgb(light);
    if (!alpha.empty()) alpha[bounds().index(pixel)] += light.a;
  }
};

}  // namespace throng::media
