#include "render/crowd.h"

namespace throng::render {
namespace {

uint64_t morton_code(Vec3 in_unit_cube) {
  const glm::uvec3 cell(glm::clamp(in_unit_cube, 0.0F, 1.0F) * 255.0F);
  uint64_t code = 0;
  for (unsigned bit = 0; bit < 8; ++bit)
    for (int axis = 0; axis < 3; ++axis) code |= uint64_t{cell[axis] >> bit & 1U} << (3 * bit + axis);
  return code;
}

}  // namespace

Crowd::Crowd(const Cast& cast) {
  std::vector<Vec3> centers;
  std::vector<float> values;
  for (uint32_t index = 0; index < cast.actors().size(); ++index) {
    const Actor& actor = cast.actors()[index];
    if (actor.role == Role::giant) giants.push_back(index);
    if (actor.role != Role::crowd) continue;
    members.push_back(index);
    centers.push_back(actor.center());
    values.push_back(actor.length);
    core.grow(centers.back());
  }
  if (members.empty()) return;
  length = coarsened(0x1p-20F, 0.85F * quantile(values, 0.5F));

  for (int axis = 0; axis < 3; ++axis) {
    for (size_t index = 0; index < centers.size(); ++index) values[index] = centers[index][axis];
    const float low = quantile(values, 0.08F);
    const float high = quantile(values, 0.92F);
    core.low[axis] = std::max(core.low[axis], low - (high - low) - length);
    core.high[axis] = std::min(core.high[axis], high + (high - low) + length);
  }

  std::vector<uint64_t> order(members.size());
  for (size_t index = 0; index < order.size(); ++index)
    order[index] = morton_code((centers[index] - core.low) / (largest(core.size()) + length)) << 32U | members[index];
  std::sort(order.begin(), order.end());
  for (size_t index = 0; index < order.size(); ++index) members[index] = static_cast<uint32_t>(order[index]);
}

}  // namespace throng::render
