#include "render/shafts.h"

#include "render/tasks.h"

namespace throng::render {

Shafts::Shafts(const Water& water, const Troupe& bodies, Vec3 eye, bool hasty)
    : water_(water),
      per_step_(steps / water.shaft_reach()),
      basis_(basis_along(water.toward_sun())),
      cell_size_(Vec3(1, 1, 2) / per_step_),
      origin_(glm::floor(eye * basis_ / cell_size_) - side / 2.0F),
      lit_(size_t{side} * side * side) {
  const int across = hasty ? 4 : 1;
  run_tasks(side / across, [&](size_t y) {
    for (int x = 0; x < side; x += across) trace_columns(bodies, {x, static_cast<int>(y) * across}, across);
  });
}

void Shafts::trace_columns(const Troupe& bodies, Int2 first, int across) {
  // From well above the grid, since what casts a shadow need not be in it.
  constexpr float top = 4 * side;
  const int each = static_cast<int>(packet_size) / (across * across);
  const auto column_of = [&](int lane) { return first + Int2(lane / each % across, lane / each / across); };
  Packet<Ray> rays;
  Packet<Hit> hits;
  for (int lane = 0; lane < static_cast<int>(packet_size); ++lane) {
    const Vec2 at = Vec2(column_of(lane)) + (lattice_point(lane % each, each) - 0.5F);
    rays[lane] = {basis_ * ((origin_ + Vec3(at, top)) * cell_size_), 0.5F, -basis_[2]};
  }
  bodies.nearest(rays, Lanes::first(packet_size), hits);
  for (int lane = 0; lane < static_cast<int>(packet_size); ++lane) {
    uint8_t* column = &lit_[Rect{{0, 0}, Int2(side)}.index(column_of(lane)) * side];
    for (int z = side - 1; z >= 0 && static_cast<float>(z) > top - hits[lane].distance / cell_size_.z; --z)
      column[z] += across * across;
  }
}

float Shafts::unshadowed(Vec3 cell) const {
  const float margin = std::min(std::min(cell.x, cell.y), side - 1.001F - std::max(cell.x, cell.y));
  if (margin <= 0) return 1;
  cell.z = std::clamp(cell.z, 0.0F, side - 1.001F);
  const Int3 corner(cell);
  const Vec3 share = cell - Vec3(corner);
  const auto along = [&](int x, int y) {
    const uint8_t* pair = &lit_[(static_cast<size_t>(corner.y + y) * side + corner.x + x) * side + corner.z];
    return glm::mix(static_cast<float>(pair[0]), static_cast<float>(pair[1]), share.z);
  };
  const float lit =
      glm::mix(glm::mix(along(0, 0), along(1, 0), share.x), glm::mix(along(0, 1), along(1, 1), share.x), share.y);
  // Shadows fade out toward the grid's rim.
  return glm::mix(1.0F, lit / packet_size, saturate(margin / 4));
}

Shafts::Profile Shafts::profile(const Ray& ray) const {
  const float decay = std::exp(-water_.shaft_falloff(ray.direction) / per_step_);
  const Vec3 first_cell = ray.origin * basis_ / cell_size_ - origin_;
  const Vec3 cells_per_metre = ray.direction * basis_ / cell_size_;
  Profile means;
  float weight = 1;
  float weights = 0;
  float sum = 0;
  for (size_t step = 0; step < steps; ++step, weight *= decay) {
    const float distance = (static_cast<float>(step) + 0.5F) / per_step_;
    sum += weight * water_.shaft(ray.at(distance)) * unshadowed(first_cell + cells_per_metre * distance);
    weights += weight;
    means[step] = sum / weights;
  }
  return means;
}

}  // namespace throng::render
