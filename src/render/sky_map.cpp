#include "render/sky_map.h"

#include <numeric>

#include "render/surface.h"
#include "render/tasks.h"

namespace throng::render {

SkyMap::SkyMap(const Light& light, float height) : cells_(light.water() || light.glass() ? Grid::cells : 1) {
  for (size_t cell = 0; cell < cells_.size(); ++cell)
    cells_[cell] = light.open_sky(height, Grid::direction(static_cast<int>(cell)));
}

SkyMap SkyMap::take_window() {
  constexpr size_t sectors = 32;
  // At 20 degrees up, below all but the steepest wave's glimpse of the sky.
  constexpr size_t sill = 21;
  const auto mean_of = [&](size_t band) {
    return std::accumulate(&cells_[band * sectors], &cells_[band * sectors] + sectors, Rgb(0)) / float{sectors};
  };
  SkyMap window = *this;
  std::fill(window.cells_.begin(), window.cells_.end(), Rgb(0));
  for (size_t band = sill + 1; band < cells_.size() / sectors; ++band) {
    const Rgb excess = glm::max(mean_of(band) - mean_of(sill), 0.0F);
    for (size_t cell = band * sectors; cell < (band + 1) * sectors; ++cell)
      cells_[cell] -= window.cells_[cell] = excess;
  }
  return window;
}

template <typename Kernel>
SkyMap SkyMap::blurred(const Kernel& of_cosine) const {
  SkyMap map = *this;
  if (cells_.size() == 1) return map;
  // Side by side, for vector loops.
  using Row = std::array<float, Grid::cells>;
  std::array<Row, 3> directions{};
  for (int cell = 0; cell < Grid::cells; ++cell)
    for (int axis = 0; axis < 3; ++axis) directions[axis][cell] = Grid::direction(cell)[axis];
  constexpr size_t run = 64;
  run_chunks(Grid::cells, run, [&](size_t begin, size_t /*end*/) {
    std::array<std::array<float, run>, 4> sums{};
    for (size_t from = 0; from < cells_.size(); ++from) {
      const Vec3 toward(directions[0][from], directions[1][from], directions[2][from]);
      const Rgb light = cells_[from];
      for (size_t at = 0; at < run; ++at) {
        const float weight = of_cosine(directions[0][begin + at] * toward.x + directions[1][begin + at] * toward.y +
                                       directions[2][begin + at] * toward.z);
        sums[0][at] += light.r * weight;
        sums[1][at] += light.g * weight;
        sums[2][at] += light.b * weight;
        sums[3][at] += weight;
      }
    }
    for (size_t at = 0; at < run; ++at)
      map.cells_[begin + at] = Rgb(sums[0][at], sums[1][at], sums[2][at]) / sums[3][at];
  });
  return map;
}

SkyMap SkyMap::for_matte() const {
  return blurred([](float cosine) { return std::max(0.0F, cosine); });
}

SkyMap SkyMap::for_mirror(float roughness) const {
  const float spread = Lobe::spread(roughness);
  return blurred([spread](float cosine) {
    return std::max(0.0F, Lobe::bell(spread, 0.5F - 0.5F * cosine) - Lobe::bell(spread, 0.5F + 0.5F * cosine));
  });
}

}  // namespace throng::render
