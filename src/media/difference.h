#pragma once

#include "media/develop.h"

namespace throng::media {

// How two pictures differ, in levels of 255 as a display shows them. Linear light is encoded as sRGB first.
struct Difference {
  size_t pixels = 0;
  // Those with a channel that differs by more than the threshold.
  size_t over = 0;
  // The most of those in any one block of 8x8.
  int patch = 0;
  // Those that are NaN or infinite in either picture. They count in nothing else.
  size_t broken = 0;
  double largest = 0;
  // Sums over the color channels, clamped to white.
  double squared = 0;
  glm::dvec3 signed_sum{0};

  void add(const Difference& more);
  // Infinite for equal pictures.
  double decibels() const;
  double share_over() const { return static_cast<double>(over) / static_cast<double>(std::max<size_t>(1, pixels)); }
  // Of the channel whose mean has moved most.
  double shift() const;
};

struct Tolerance {
  float threshold = 0;
  double share = 0;
  double psnr = 0;
  double shift = 255;
  int patch = 64;

  void describe(config::Table& table);
  // What is past it, or nothing.
  std::string breach(const Difference& difference) const;
};

// The pixels that are NaN or infinite.
size_t count_broken(const Image& image);

// These take pictures of one size.
Difference difference(const Still& a, const Still& b, float threshold);
// The first picture in dim gray, with blue where they differ within the threshold, and past it red rising to yellow.
Pixels heat_map(const Still& a, const Still& b, float threshold);

}  // namespace throng::media
