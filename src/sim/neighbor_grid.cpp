#include "sim/neighbor_grid.h"

#include "base/parallel.h"

namespace throng::sim {
namespace {

constexpr size_t chunk = 4096;

// A flock too scattered for the grid is folded into it, like a paper map. Folding keeps neighbors in
// adjacent cells; the strangers that it brings together are then told apart by their distance.
int folded(double cell, int size) {
  if (cell >= 0 && cell < size) return static_cast<int>(cell);
  const int64_t period = 2 * int64_t{size};
  const int64_t place = (static_cast<int64_t>(std::floor(cell)) % period + period) % period;
  return static_cast<int>(place < size ? place : period - 1 - place);
}

}  // namespace

Extent extent_of(Points points) {
  struct Part {
    Box box;
    glm::dvec3 sum{0};
  };
  std::vector<Part> parts(divide_up(points.count, chunk));
  parallel_chunks(points.count, chunk, [&](size_t begin, size_t end) {
    Part part;
    for (size_t index = begin; index < end; ++index) {
      part.box.grow(points[index]);
      part.sum += points[index];
    }
    parts[begin / chunk] = part;
  });
  Part whole;
  for (const Part& part : parts) {
    whole.box.grow(part.box);
    whole.sum += part.sum;
  }
  return {whole.box, whole.sum / static_cast<double>(std::max<size_t>(1, points.count))};
}

void NeighborGrid::assign_cells(Points points, const Extent& extent, float sight) {
  // A little over the range of sight, so that rounding never puts a neighbor two cells away.
  const glm::dvec3 per_metre = glm::dvec3(slices, 1, 1) / (1.001 * sight);
  const glm::dvec3 low = glm::dvec3(extent.box.low) * per_metre;
  const glm::dvec3 needed = glm::floor(glm::dvec3(extent.box.high) * per_metre - low) + 1.0;
  glm::dvec3 size = needed;
  while (size.x * size.y * size.z > 4.0 * static_cast<double>(points.count) + 1024) {
    const int across = size.y > size.z ? 1 : 2;
    double& longest = size.x / slices > size[across] ? size.x : size[across];
    longest = std::floor(longest * 0.8);
  }
  size_ = size;
  // The folds stay clear of the centroid, where most of the flock is.
  const glm::dvec3 origin =
      glm::clamp(glm::dvec3(extent.centroid) * per_metre - size / 2.0, low, low + (needed - size));

  unsorted_cell_.resize(points.count);
  parallel_chunks(points.count, chunk, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) {
      const glm::dvec3 at = glm::dvec3(points[index]) * per_metre - origin;
      unsorted_cell_[index] =
          (folded(at.z, size_.z) * size_.y + folded(at.y, size_.y)) * size_.x + folded(at.x, size_.x);
    }
  });
}

void NeighborGrid::build(Points points, const Extent& extent, float sight, uint32_t turn) {
  // A small flock can afford to see everyone, and the published models assume that it does.
  most_shown_ = static_cast<uint32_t>(std::max<size_t>(8, 65536 / points.count));
  turn_ = turn;
  assign_cells(points, extent, sight);

  cells_.assign(static_cast<size_t>(size_.x) * size_.y * size_.z + 1, {});
  rank_.resize(points.count);
  for (size_t index = 0; index < points.count; ++index) rank_[index] = cells_[unsorted_cell_[index]].first++;
  Cell total;
  for (Cell& cell : cells_) {
    const uint32_t members = cell.first;
    cell = total;
    total = {total.first + members, total.first_shown + std::min(members, most_shown_)};
  }

  order_.resize(points.count);
  cell_of_.resize(points.count);
  parallel_chunks(points.count, chunk, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) {
      const uint32_t sorted = cells_[unsorted_cell_[index]].first + rank_[index];
      order_[sorted] = static_cast<uint32_t>(index);
      cell_of_[sorted] = unsorted_cell_[index];
    }
  });
}

void NeighborGrid::keep_first(size_t count) {
  const auto row = static_cast<size_t>(size_.x);
  uint32_t kept = 0;
  // Only where each row begins is asked for from now on.
  for (size_t cell = 0, sorted = 0; cell + 1 < cells_.size(); cell += row) {
    cells_[cell].first = kept;
    for (; sorted < cells_[cell + row].first; ++sorted) {
      order_[kept] = order_[sorted];
      cell_of_[kept] = cell_of_[sorted];
      kept += order_[sorted] < count ? 1 : 0;
    }
  }
  cells_.back().first = kept;
  order_.resize(kept);
}

uint32_t NeighborGrid::sampled_number(const Cell& cell, uint32_t rank, uint32_t members) const {
  const uint64_t place = (uint64_t{rank} + turn_) % members;
  const uint64_t before = place * most_shown_ / members;
  return (place + 1) * most_shown_ / members > before ? cell.first_shown + static_cast<uint32_t>(before) : hidden;
}

}  // namespace throng::sim
