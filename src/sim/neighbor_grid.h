#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/math.h"

namespace throng::sim {

// Points as three arrays.
struct Points {
  const float* x;
  const float* y;
  const float* z;
  size_t count;

  Vec3 operator[](size_t index) const { return {x[index], y[index], z[index]}; }
};

struct Extent {
  Box box;
  Vec3 centroid{0};
};

// Summed in fixed chunks, so the same for any number of threads.
Extent extent_of(Points points);

// Sorts agents into cells, so that everything within sight of one lies in nine runs of the sorted order.
// A cell is as tall and deep as the range of sight, and a quarter as long, which trims the runs' ends.
//
// A crowded cell shows others only an even sample of its agents, so a step is never quadratic. The sample
// belongs to the cell, so it is the same for every onlooker, at any vector width.
class NeighborGrid {
 public:
  struct Run {
    uint32_t begin;
    uint32_t end;
  };

  // `turn` chooses the samples; give it the step, so that nobody stays hidden.
  void build(Points points, const Extent& extent, float sight, uint32_t turn);

  // Drops all but the first points from the order. The rest are still seen, by the numbers that they had.
  void keep_first(size_t count);

  // For each place in the sorted order, the agent's place before sorting.
  std::span<const uint32_t> order() const { return order_; }

  // The agents that others can see are numbered in sorted order too.
  static constexpr uint32_t hidden = ~0U;
  uint32_t shown_count() const { return cells_.back().first_shown; }
  uint32_t shown_number(size_t sorted) const {
    const Cell* cell = &cells_[cell_of_[sorted]];
    const auto rank = static_cast<uint32_t>(sorted) - cell->first;
    const uint32_t members = cell[1].first - cell->first;
    return members <= most_shown_ ? cell->first_shown + rank : sampled_number(*cell, rank, members);
  }

  // The end of the row of cells that a sorted agent is in.
  size_t row_end(size_t sorted) const {
    return cells_[(cell_of_[sorted] / static_cast<uint32_t>(size_.x) + 1) * static_cast<size_t>(size_.x)].first;
  }

  // The shown agents near the sorted agents `first` to `last`, which share a row. Some runs may be empty.
  std::array<Run, 9> runs_near(size_t first, size_t last) const {
    std::array<Run, 9> runs{};
    size_t count = 0;
    const int row = static_cast<int>(cell_of_[first]) / size_.x;
    const int x_begin = std::max(0, static_cast<int>(cell_of_[first]) - row * size_.x - slices);
    const int x_end = std::min(size_.x, static_cast<int>(cell_of_[last]) - row * size_.x + slices + 1);
    const int row_y = row % size_.y;
    const int row_z = row / size_.y;
    for (int z = std::max(0, row_z - 1); z <= std::min(size_.z - 1, row_z + 1); ++z) {
      for (int y = std::max(0, row_y - 1); y <= std::min(size_.y - 1, row_y + 1); ++y) {
        const Cell* cells = &cells_[static_cast<size_t>(z * size_.y + y) * static_cast<size_t>(size_.x)];
        runs[count++] = {cells[x_begin].first_shown, cells[x_end].first_shown};
      }
    }
    return runs;
  }

 private:
  static constexpr int slices = 4;

  struct Cell {
    uint32_t first = 0;
    uint32_t first_shown = 0;
  };

  void assign_cells(Points points, const Extent& extent, float sight);
  uint32_t sampled_number(const Cell& cell, uint32_t rank, uint32_t members) const;

  Int3 size_{1};
  uint32_t most_shown_ = 0;
  uint32_t turn_ = 0;
  // One more than there are cells, so that each has an end.
  std::vector<Cell> cells_;
  std::vector<uint32_t> unsorted_cell_;
  std::vector<uint32_t> rank_;
  std::vector<uint32_t> cell_of_;
  std::vector<uint32_t> order_;
};

}  // namespace throng::sim
