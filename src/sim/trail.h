#pragma once

#include "shape/skeleton.h"

namespace throng::sim {

// The path that a nose has taken over a little more than a body's length. It is saved as its bytes.
class Trail {
 public:
  Trail() = default;
  // Straight.
  Trail(Vec3 nose, Vec3 heading, float length);

  void extend(Vec3 nose, float length);
  void shift(Vec3 offset);
  // The point of the path so many metres behind the nose; if that is negative, straight ahead of it.
  Vec3 behind(Vec3 nose, Vec3 heading, float distance) const;

 private:
  static constexpr int marks_in_a_length = 12;

  // The newest first.
  std::array<Vec3, marks_in_a_length + 3> marks_{};
};

}  // namespace throng::sim
