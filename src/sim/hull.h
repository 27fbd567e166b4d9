#pragma once

#include <array>
#include <cstdint>

#include "base/math.h"

namespace throng::sim {

// The room that a fish in a tank takes: three balls, and all that lies between each and the next.
struct Hull {
  struct Ball {
    Vec3 center;
    // Sideways and ahead; above and below.
    float inner;
    float outer;
  };

  uint32_t id;
  // The head, the middle and the tail.
  std::array<Ball, 3> balls;
  Vec3 up;
  Vec3 velocity;
  float length;

  // A ball's radius toward a unit vector: the two are blended by how far that tilts toward the fish's own up.
  float radius(const Ball& ball, Vec3 way) const {
    return std::sqrt(square(ball.inner) + (square(ball.outer) - square(ball.inner)) * square(glm::dot(way, up)));
  }
  Box bounds() const;
  void shift(Vec3 offset) {
    for (Ball& ball : balls) ball.center += offset;
  }
};

struct Gap {
  // Negative if they overlap.
  float width;
  // From the first to the second.
  Vec3 way;
};

// Never wider than it truly is. Once it is known to be `enough`, it is not measured further.
Gap gap_of(const Hull& a, const Hull& b, float enough);

}  // namespace throng::sim
