#pragma once

#include <functional>
#include <vector>

#include "base/math.h"

namespace throng::sim {

// A grid on the ground, in which each cell knows the furthest point of its shortest way that it can see.
class Roadmap {
 public:
  // Points are X and Z.
  Roadmap(Vec2 low, Vec2 high, float cell, const std::function<bool(Vec2)>& blocked);

  // The open cells that can be reached from most of these points.
  std::vector<Vec2> region_of(const std::vector<Vec2>& points) const;
  // Whether a point is in one of those.
  bool among(const std::vector<Vec2>& region, Vec2 point) const;
  void search(Vec2 goal);
  // Where to head for, and how far it is by the whole way.
  Vec2 ahead(Vec2 point) const;
  float distance(Vec2 point) const { return distances_[index_at(point)] * cell_; }

 private:
  size_t index_at(Vec2 point) const;
  Int2 cell_of(size_t index) const { return {index % area_.size.x, index / area_.size.x}; }
  Vec2 middle_of(size_t index) const { return low_ + (Vec2(cell_of(index)) + 0.5F) * cell_; }
  bool sees(Int2 from, Int2 to) const;
  template <typename Visit>
  void for_each_neighbor(size_t index, const Visit& visit) const;

  Vec2 low_;
  float cell_;
  Rect area_;
  std::vector<uint8_t> blocked_;
  // In cells.
  std::vector<float> distances_;
  std::vector<uint32_t> next_;
  Vec2 goal_{0};
};

}  // namespace throng::sim
