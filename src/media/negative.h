#pragma once

#include "media/develop.h"

namespace throng::media {

// Lays out linear light and its passes, with no grade.
class Negative {
 public:
  // Every image has the same passes as this one.
  Negative(const Image& first, const PixelFormat& wanted);

  // With no bytes yet. It is in floats if halves will not do for all of it.
  const Pixels& blank() const { return blank_; }
  // Writes a row of the image, each pixel `step` bytes after the last.
  void develop_row(const Layer& layer, int y, uint8_t* out, ptrdiff_t step) const;

 private:
  std::vector<Rgb> colors(const Layer& layer, int y, const Pass* pass) const;

  Pixels blank_;
  std::optional<Conversion> conversion_;
};

}  // namespace throng::media
