#include "render/window.h"

#include "render/tasks.h"

namespace throng::render {
namespace {

// The nearest lobe that there can be to one with these angles.
Lobe lobe_with(float axis_height, float normal_height, float rise, float roughness) {
  const float level = std::sqrt(std::max(0.0F, 1 - square(normal_height)));
  const Vec3 normal(level, normal_height, 0);
  const float sine = std::sqrt(std::max(0.0F, 1 - square(rise)));
  const float uphill = std::clamp((axis_height - rise * normal_height) / (sine * level + 1e-6F), -1.0F, 1.0F);
  const Vec3 across = Vec3(-normal_height, level, 0) * uphill + Vec3(0, 0, std::sqrt(1 - square(uphill)));
  return {normal, normal * rise - across * sine, roughness};
}

}  // namespace

Window::Window(const SkyMap& window, float roughness) : table_(size_t{size.x} * size.y * size.z) {
  std::vector<Vec4> lights;
  for (int cell = 0; cell < SkyMap::Grid::cells; ++cell) {
    const Vec3 direction = SkyMap::Grid::direction(cell);
    const Rgb light = window.at(direction);
    color_ += light;
    if (luminance(light) > 0) lights.emplace_back(direction, luminance(light) * 4 * pi / SkyMap::Grid::cells);
  }
  color_ /= luminance(color_) + 1e-20F;
  run_chunks(table_.size(), 64, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) {
      const Vec3 at = Vec3(index % size.x, index / size.x % size.y, index / size.x / size.y) / Vec3(size - 1);
      const Lobe lobe = lobe_with(2 * at.x - 1, 2 * at.y - 1, std::max(0.05F, at.z), roughness);
      for (const Vec4& light : lights) table_[index] += lobe.weight(light) * light.w;
    }
  });
}

Rgb Window::at(const Lobe& lobe) const {
  const Vec3 place =
      glm::clamp(Vec3(0.5F + 0.5F * lobe.axis().y, 0.5F + 0.5F * lobe.normal().y, lobe.rise()), 0.0F, 0.9999F) *
      Vec3(size - 1);
  const Int3 first(place);
  const Vec3 share = place - Vec3(first);
  const auto along = [&](int y, int z) {
    const float* pair = &table_[(static_cast<size_t>(first.z + z) * size.y + first.y + y) * size.x + first.x];
    return glm::mix(pair[0], pair[1], share.x);
  };
  return color_ *
         glm::mix(glm::mix(along(0, 0), along(1, 0), share.y), glm::mix(along(0, 1), along(1, 1), share.y), share.z);
}

}  // namespace throng::render
