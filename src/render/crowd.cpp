#include "render/crowd.h"

#include "render/tasks.h"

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

Crowd::Crowd(const Cast& cast, std::vector<uint32_t> actors) : members(std::move(actors)) {
  if (members.empty()) return;
  std::vector<Vec3> centers(members.size());
  std::vector<float> values(members.size());
  run_chunks(members.size(), 4096, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) {
      centers[index] = cast.actors()[members[index]].center();
      values[index] = cast.actors()[members[index]].length;
    }
  });
  for (const Vec3 center : centers) core.grow(center);
  length = coarsened(0x1p-20F, 0.85F * quantile(values, 0.5F));

  run_tasks(3, [&](size_t which) {
    const auto axis = static_cast<int>(which);
    std::vector<float> places(centers.size());
    for (size_t index = 0; index < centers.size(); ++index) places[index] = centers[index][axis];
    const float low = quantile(places, 0.08F);
    const float high = quantile(places, 0.92F);
    core.low[axis] = std::max(core.low[axis], low - (high - low) - length);
    core.high[axis] = std::min(core.high[axis], high + (high - low) + length);
  });

  std::vector<uint64_t> order(members.size());
  run_chunks(order.size(), 4096, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index)
      order[index] = morton_code((centers[index] - core.low) / (largest(core.size()) + length)) << 32U | members[index];
  });
  std::ranges::sort(order);
  for (size_t index = 0; index < order.size(); ++index) members[index] = static_cast<uint32_t>(order[index]);
}

std::vector<float> details_of(const Cast& cast, const Crowd& crowd, const Acuity& acuity, size_t most) {
  std::vector<float> details(crowd.members.size(), 1);
  if (details.size() <= most) return details;
  run_chunks(details.size(), 4096, [&](size_t begin, size_t end) {
    for (size_t member = begin; member < end; ++member) {
      const Actor& actor = cast.actors()[crowd.members[member]];
      details[member] = actor.length / acuity.footprint(actor.position);
    }
  });
  // The bar rises from nothing as a crowd grows past that number, so no body's light ever jumps.
  const float share = static_cast<float>(most) / static_cast<float>(details.size());
  std::vector<float> pixels = details;
  const float least = quantile(pixels, 1 - share) * smoothstep(1, 0.7F, share) + 1e-9F;
  for (float& detail : details) detail = smoothstep(least, 1.3F * least, detail);
  return details;
}

void pool_at_nodes(const CrowdLattice& lattice, size_t items, const std::function<Vec3(size_t)>& point_of,
                   const std::function<void(size_t, Vec3)>& add) {
  std::vector<Vec3> points(items);
  run_chunks(items, 4096, [&](size_t begin, size_t end) {
    for (size_t item = begin; item < end; ++item) points[item] = point_of(item);
  });
  // A layer of cells shares nodes only with the two beside it.
  std::vector<std::vector<uint32_t>> layers(lattice.size.z);
  for (uint32_t item = 0; item < items; ++item)
    layers[static_cast<size_t>(lattice.place(points[item]).z)].push_back(item);
  for (size_t first = 0; first < 2; ++first)
    run_tasks((layers.size() + 1 - first) / 2, [&](size_t turn) {
      for (const uint32_t item : layers[first + 2 * turn]) add(item, points[item]);
    });
}

}  // namespace throng::render
