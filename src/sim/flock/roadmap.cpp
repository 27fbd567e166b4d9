#include "sim/flock/roadmap.h"

#include <queue>
#include <utility>

#include "base/lists.h"
#include "base/parallel.h"

namespace throng::sim {

Roadmap::Roadmap(Vec2 low, Vec2 high, float cell, const std::function<bool(Vec2)>& blocked)
    : low_(low), cell_(cell), area_{{0, 0}, glm::max(Int2(glm::ceil((high - low) / cell)), 1)}, blocked_(area_.area()) {
  parallel_chunks(blocked_.size(), 1024, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) blocked_[index] = blocked(middle_of(index)) ? 1 : 0;
  });
}

size_t Roadmap::index_at(Vec2 point) const {
  return area_.index(Int2(glm::clamp((point - low_) / cell_, Vec2(0), Vec2(area_.size - 1))));
}

template <typename Visit>
void Roadmap::for_each_neighbor(size_t index, const Visit& visit) const {
  for (const Int2 step : {Int2(1, 0), Int2(-1, 0), Int2(0, 1), Int2(0, -1)})
    if (area_.contains(cell_of(index) + step)) visit(area_.index(cell_of(index) + step));
}

std::vector<Vec2> Roadmap::region_of(const std::vector<Vec2>& points) const {
  std::vector<int> votes(blocked_.size());
  for (const Vec2 point : points) ++votes[index_at(point)];
  std::vector<uint8_t> taken = blocked_;
  std::vector<size_t> best;
  int most = -1;
  for (size_t first = 0; first < taken.size(); ++first) {
    if (std::exchange(taken[first], 1) != 0) continue;
    std::vector<size_t> region{first};
    int count = 0;
    for (size_t next = 0; next < region.size(); ++next) {
      count += votes[region[next]];
      for_each_neighbor(region[next], [&](size_t near) {
        if (std::exchange(taken[near], 1) == 0) region.push_back(near);
      });
    }
    if (count > most) best = std::move(region);
    most = std::max(most, count);
  }
  return mapped(best, [&](size_t index) { return middle_of(index); });
}

bool Roadmap::among(const std::vector<Vec2>& region, Vec2 point) const {
  const Vec2 middle = middle_of(index_at(point));
  return glm::length(middle - point) < cell_ && std::ranges::contains(region, middle);
}

bool Roadmap::sees(Int2 from, Int2 to) const {
  const Int2 span = glm::abs(to - from);
  const Int2 way = glm::sign(to - from);
  // Through every cell that the line crosses.
  for (int error = span.x - span.y; from != to;) {
    const int axis = error > 0 ? 0 : 1;
    from[axis] += way[axis];
    error += axis == 0 ? -2 * span.y : 2 * span.x;
    if (blocked_[area_.index(from)] != 0) return false;
  }
  return true;
}

// Dijkstra's search, in which a cell takes its neighbor's next point if it can see that too. So ways run at any angle.
// Blocked cells cost much, so they only lead out of themselves.
void Roadmap::search(Vec2 goal) {
  constexpr float blocked_cost = 1e3;
  goal_ = goal;
  distances_.assign(blocked_.size(), infinity);
  next_.assign(blocked_.size(), 0);
  using Entry = std::pair<float, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  const auto first = static_cast<uint32_t>(index_at(goal));
  open.emplace(distances_[first] = 0, next_[first] = first);
  while (!open.empty()) {
    const Entry entry = open.top();
    open.pop();
    if (entry.first > distances_[entry.second]) continue;
    for_each_neighbor(entry.second, [&](size_t near) {
      uint32_t via = next_[entry.second];
      float distance = distances_[via] + glm::length(Vec2(cell_of(near) - cell_of(via)));
      if (distance >= distances_[near]) return;
      if (blocked_[near] != 0 || blocked_[entry.second] != 0 || !sees(cell_of(near), cell_of(via))) {
        via = entry.second;
        distance = entry.first + (blocked_[near] != 0 ? blocked_cost : 1);
      }
      if (distance >= distances_[near]) return;
      next_[near] = via;
      open.emplace(distances_[near] = distance, near);
    });
  }
}

Vec2 Roadmap::ahead(Vec2 point) const {
  const uint32_t next = next_[index_at(point)];
  return next == index_at(goal_) ? goal_ : middle_of(next);
}

}  // namespace throng::sim
