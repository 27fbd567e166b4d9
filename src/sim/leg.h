#pragma once

#include <array>
#include <optional>

#include "base/math.h"

namespace throng::sim {

// How a creature, or the center of a flock, is going and can go.
struct Footing {
  Vec3 position;
  Vec3 velocity;
  // A flock's center has neither: it may stand still, or turn on the spot.
  float cruising_speed = 0;
  float turning_radius = 0;
  // From the middle of the body to the point that steers it, whose trail the middle follows.
  float overhang = 0;
};

// A smooth curve to a waypoint, and the pace along it. It is saved as its bytes.
class Leg {
 public:
  struct Goal {
    Vec3 position;
    float seconds;
    // The way in which it carries on, and how fast. Without it, the leg ends however suits it.
    std::optional<Vec3> onward;
    // For so long it keeps the speed that it starts with.
    float steady = 0;
  };

  Leg() = default;
  // Of many curves, the one that is easiest to turn along, and that best keeps to the cruising speed. Only a
  // `leisurely` leg makes a detour to use up its time.
  Leg(const Footing& start, const Goal& goal, bool leisurely);

  // Past the end, it carries straight on.
  Vec3 at(float elapsed) const;
  float seconds() const { return seconds_; }
  Vec3 final_velocity() const { return normalize_or(to_slope_, Vec3(0)) * speeds_.y; }

 private:
  static constexpr size_t links = 32;

  Vec3 point(float share) const;
  // Fills in the lengths, and returns the tightest curvature.
  float measure();

  Vec3 from_{0};
  Vec3 from_slope_{0};
  Vec3 to_{0};
  Vec3 to_slope_{0};
  Vec3 bulge_{0};
  // From the start to the end of each link.
  std::array<float, links + 1> lengths_{};
  // At its two ends.
  Vec2 speeds_{0};
  float seconds_ = 0;
  float steady_ = 0;
};

}  // namespace throng::sim
