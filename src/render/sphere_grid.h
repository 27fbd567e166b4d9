#pragma once

#include "render/sampling.h"

namespace throng::render {

// From an equal-area chart: x is turns round the vertical, and y runs from 0 below to 1 above.
inline Vec3 direction_of(Vec2 chart) { return on_sphere({1 - chart.y, chart.x}); }

// The sphere of directions, cut into cells of equal area.
template <int Sectors, int Bands>
struct SphereGrid {
  static constexpr int sectors = Sectors;
  static constexpr int bands = Bands;
  static constexpr int cells = Sectors * Bands;

  // `within` is a point of the unit square.
  static Vec3 direction(int cell, Vec2 within = Vec2(0.5F)) {
    return direction_of((Vec2(cell % Sectors, cell / Sectors) + within) / Vec2(Sectors, Bands));
  }

  static constexpr int opposite(int cell) {
    return (Bands - 1 - cell / Sectors) * Sectors + (cell + Sectors / 2) % Sectors;
  }
};

}  // namespace throng::render
