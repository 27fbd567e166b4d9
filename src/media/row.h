#pragma once

#include <array>
#include <span>
#include <vector>

#include "media/grade.h"

// The steps of developing that every pixel goes through, a whole row at a time and in the widest vectors there are.
// They give the same bits on every instruction set.
namespace throng::media {

// The tone curve and the encoding in one table. A float's top bits index it, so its steps are even in stops.
class Curve {
 public:
  explicit Curve(Tone tone);
  // To a Row's colors.
  void apply(std::span<float> lights) const;

 private:
  std::vector<float> values_;
};

// A row of pixels, a channel at a time.
class Row {
 public:
  explicit Row(size_t width) : width_(width), values_(4 * stride()) {}

  size_t width() const { return width_; }
  Vec4 get(size_t x) const { return {channel(0)[x], channel(1)[x], channel(2)[x], channel(3)[x]}; }
  void set(size_t x, Vec4 value) {
    for (int each = 0; each < 4; ++each) channel(each)[x] = value[each];
  }
  // Each has room after it for a whole number of vectors.
  float* channel(size_t index) { return &values_[index * stride()]; }
  const float* channel(size_t index) const { return &values_[index * stride()]; }
  std::span<float> colors() { return {values_.data(), 3 * stride()}; }

  struct Exposure {
    float gain;
    // The share of the others' light that each channel catches.
    float crosstalk;
  };
  // Fills it with straight light and alpha. With no `alphas` it is opaque.
  void expose(const Rgb* pixels, const float* alphas, Exposure exposure);
  // Scales it from 0-1 to 0-255, adding noise to its colors if there is a key for that.
  void to_levels(std::optional<uint32_t> noise_key);
  // Rounds the first 3 or 4 channels, times `scale`, into interleaved integers of one or two bytes.
  void pack(float scale, int channels, int bytes, uint8_t* out) const;

 private:
  size_t stride() const { return (width_ + 15) / 16 * 16; }

  size_t width_;
  std::vector<float> values_;
};

}  // namespace throng::media
