#include "shape/profile.h"

namespace throng::shape {

Profile::Profile(const std::vector<float>& places, const std::vector<float>& values) {
  for (size_t index = 0; index < places.size(); ++index) points_.emplace_back(places[index], values[index]);
}

void Profile::describe(config::Table& table, const std::string& name, const std::string& help) {
  table.add(name, points_, help).range(-1, 1);
  table.check(name, [this] {
    const auto crowded = [](Vec2 a, Vec2 b) { return b.x - a.x < 1e-4F; };
    const bool rising = std::ranges::adjacent_find(points_, crowded) == points_.end();
    return rising && points_.size() != 1 ? "" : "must have two pairs or more, in rising order of their first numbers";
  });
}

float Profile::operator()(float place) const {
  const auto rise = [&](size_t from) {
    return (points_[from + 1].y - points_[from].y) / (points_[from + 1].x - points_[from].x);
  };
  const auto slope = [&](size_t index) {
    const float before = rise(std::max<size_t>(index, 1) - 1);
    const float after = rise(std::min(index, points_.size() - 2));
    // The harmonic mean is what keeps it from overshooting.
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
  };
  size_t next = 1;
  while (next + 1 < points_.size() && points_[next].x <= place) ++next;
  const Vec2 from = points_[next - 1];
  const float span = points_[next].x - from.x;
  return hermite(from.y, slope(next - 1) * span, points_[next].y, slope(next) * span,
                 saturate((place - from.x) / span));
}

}  // namespace throng::shape
