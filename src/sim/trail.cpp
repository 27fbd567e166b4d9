#include "sim/trail.h"

namespace throng::sim {

Trail::Trail(Vec3 nose, Vec3 heading, float length) {
  for (size_t mark = 0; mark < marks_.size(); ++mark)
    marks_[mark] = nose - heading * (length * static_cast<float>(mark) / marks_in_a_length);
}

void Trail::extend(Vec3 nose, float length) {
  if (length_squared(nose - marks_[0]) < square(length / marks_in_a_length)) return;
  std::ranges::shift_right(marks_, 1);
  marks_[0] = nose;
}

void Trail::shift(Vec3 offset) {
  for (Vec3& mark : marks_) mark += offset;
}

Vec3 Trail::behind(Vec3 nose, Vec3 heading, float distance) const {
  if (distance <= 0) return nose - heading * distance;
  for (const Vec3 mark : marks_) {
    const float link = glm::length(mark - nose);
    if (distance < link) return glm::mix(nose, mark, distance / link);
    distance -= link;
    nose = mark;
  }
  return nose;
}

}  // namespace throng::sim
