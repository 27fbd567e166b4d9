#pragma once

#include "config/table.h"
#include "shape/bitmap.h"

namespace throng::stage {

// The fine pattern of sand or stone. It is cast on from three sides, so a mesh needs no texture coordinates.
struct Grain {
  enum class Kind { sand, stone };

  Kind kind;
  float size;
  float bump;
  float moss = 0;
  Rgb moss_color{0.07F, 0.17F, 0.02F};

  static Grain sand() { return {Kind::sand, 0.002F, 0.5F}; }
  static Grain stone() { return {Kind::stone, 0.002F, 1}; }
  void describe(config::Table& table);

  // It is square, and a power of two. Its channels are the brightness, the share of the other color, and two slopes.
  const shape::Bitmap& map() const;
  // The metres that the map covers.
  float span() const;
};

}  // namespace throng::stage
