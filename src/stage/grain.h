#pragma once

#include "config/table.h"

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

  struct Sample {
    Rgb color;
    // To add to the normal.
    Vec3 tilt;
  };
  // At a point in metres, averaged over `footprint` across the view. `up` is how squarely the surface faces the sky.
  Sample at(Vec3 point, Vec3 normal, Vec3 view, float up, float footprint, Rgb color, Rgb other) const;
};

}  // namespace throng::stage
