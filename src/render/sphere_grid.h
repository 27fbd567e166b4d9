#pragma once

#include "render/sampling.h"

namespace throng::render {

// A direction on an equal-area chart: x is turns round the vertical, and y runs from 0 below to 1 above.
inline Vec2 chart_of(Vec3 direction) {
  const float rough = std::abs(direction.z) / (std::abs(direction.x) + std::abs(direction.z) + 1e-20F);
  // Within a fifth of a degree of the arc tangent.
  const float quarter =
      0.25F * (rough + (0.51F - 0.15F * square(2 * rough - 1)) * rough * (1 - rough) * (2 * rough - 1));
  const float half = 0.25F - std::copysign(0.25F - quarter, direction.x);
  return {0.5F - std::copysign(0.5F - half, direction.z), 0.5F + 0.5F * direction.y};
}

inline Vec3 direction_of(Vec2 chart) { return on_sphere({1 - chart.y, chart.x}); }

// The sphere of directions, cut into cells of equal area.
template <int Sectors, int Bands>
struct SphereGrid {
  static constexpr int cells = Sectors * Bands;

  struct Blend {
    std::array<int, 4> cells;
    std::array<float, 4> weights;
  };

  // `within` is a point of the unit square.
  static Vec3 direction(int cell, Vec2 within = Vec2(0.5F)) {
    return direction_of((Vec2(cell % Sectors, cell / Sectors) + within) / Vec2(Sectors, Bands));
  }

  static constexpr int opposite(int cell) {
    return (Bands - 1 - cell / Sectors) * Sectors + (cell + Sectors / 2) % Sectors;
  }

  static Blend blend(Vec2 chart) {
    const float x = chart.x * Sectors + (Sectors - 0.5F);
    const float y = std::min(std::max(chart.y * Bands - 0.5F, 0.0F), Bands - 1.001F);
    const auto sector = static_cast<unsigned>(x);
    const auto band = static_cast<int>(y);
    const Vec2 share(x - static_cast<float>(sector), y - static_cast<float>(band));
    const int left = band * Sectors + static_cast<int>(sector % Sectors);
    const int right = band * Sectors + static_cast<int>((sector + 1) % Sectors);
    return {{left, right, left + Sectors, right + Sectors},
            {(1 - share.x) * (1 - share.y), share.x * (1 - share.y), (1 - share.x) * share.y, share.x * share.y}};
  }
};

}  // namespace throng::render
