#pragma once

#include "render/light.h"
#include "render/sphere_grid.h"

namespace throng::render {

// The open sky at one height, blurred as a surface would see it.
class SkyMap {
 public:
  using Grid = SphereGrid<32, 32>;

  SkyMap() = default;
  SkyMap(const Light& light, float height);

  // Takes out, and returns, what each band high in the sky has over the water beneath it, all the way round.
  SkyMap take_window();

  // By normal: the radiance of a white matte surface.
  SkyMap for_matte() const;
  // By the middle of the lobe.
  SkyMap for_mirror(float roughness) const;

  Rgb at(Vec3 direction) const { return cells_.size() == 1 ? cells_[0] : at(chart_of(direction)); }
  Rgb at(Vec2 chart) const {
    if (cells_.size() == 1) return cells_[0];
    const Grid::Blend blend = Grid::blend(chart);
    return cells_[blend.cells[0]] * blend.weights[0] + cells_[blend.cells[1]] * blend.weights[1] +
           cells_[blend.cells[2]] * blend.weights[2] + cells_[blend.cells[3]] * blend.weights[3];
  }

 private:
  template <typename Kernel>
  SkyMap blurred(const Kernel& of_cosine) const;

  // One cell, if the sky is the same all round.
  std::vector<Rgb> cells_;
};

}  // namespace throng::render
