#pragma once

#include "shape/character/character.h"
#include "sim/procession/heritage.h"

namespace throng::sim {

using shape::Lattice;

// One who has yet to enter. Like all below, it is saved as its bytes, so every field is four bytes wide.
struct Guest {
  static constexpr int32_t no_group = -1;

  Heritage heritage;
  // The first of its party.
  Heritage founder;
  uint32_t party = 0;
  // Its index in the plan.
  int32_t group = no_group;
  // The room that it likes beside its own party.
  float spacing = 0;
  // Radians, toward the one ahead.
  float lean = 0;
  // 1 if a cue asked for it.
  uint32_t asked = 0;
};

struct Eyes {
  enum class Look : uint32_t { about, watch, avert, stare };

  Look look = Look::about;
  // Whom it watches, avoids or stares at, and for how many seconds more.
  uint32_t other = 0;
  float left = 0;
  // Where it is glancing, and the seconds to its next glance, blink and chance of a contest.
  Vec2 glance{0};
  float to_glance = 0;
  float to_blink = 0;
  float to_contest = 0;
};

// One character on the belt, which runs along +X.
struct Walker {
  // What it knows of the neighbor on one side.
  struct Side {
    // Between their outlines.
    float gap = infinity;
    // Seconds for which it will keep its distance.
    float wary = 0;
  };

  Walker() = default;
  // Standing with the middle of its base at a place, and moving with the belt.
  Walker(const Guest& who, const Pins& pins, uint32_t new_id, Vec2 place, float speed);

  Guest guest;
  uint32_t id = 0;
  // `cruise`, `descend` or `lift`.
  Mode mode = Mode::cruise;
  float height = 0;
  float attitude = 0;
  float pace = 0;
  float softness = 0;
  Lattice rest;

  // Points are kept from here along the belt, where floats are fine enough for the short steps.
  float origin = 0;
  shape::Carriage now;
  shape::Carriage before;
  std::array<Vec2, Lattice::size> velocities{};
  Vec2 sway_velocity{0};
  // Worked out from those after each move. The first two are from the origin.
  Box box;
  Vec2 center{0};
  Vec2 velocity{0};

  // The speed at which its base shuffles along the belt, and what its muscles are doing.
  float stride = 0;
  float bend = 0;
  float stretch = 0;
  // Of its gait, in turns.
  float phase = 0;
  // Behind, and ahead.
  std::array<Side, 2> sides{};
  // Seconds for which it has made next to no way, and has been off its balance.
  float stalled = 0;
  float tilted = 0;
  Eyes eyes;

  Vec2 position() const { return center + Vec2(origin, 0); }
  Vec2 head() const { return now.lattice.spine(Lattice::rows - 3) + Vec2(origin, 0); }
  float back() const { return origin + box.low.x; }
  float front() const { return origin + box.high.x; }
  // The sine of the angle by which its base has tipped; past 1, it is over on its side.
  float tilt() const;
  void measure();
};

// In the belt's order, from the back.
using Walkers = std::vector<Walker>;

// A base is heavy and skin is light, so they stand as weighted toys do.
constexpr float mass_of(size_t point) {
  const size_t row = point / Lattice::columns;
  const bool skin = point % Lattice::columns == 0 || point % Lattice::columns == Lattice::columns - 1;
  return (row < 2 ? 3.0F : 1.5F - static_cast<float>(row) / Lattice::rows) * (skin && row > 0 ? 0.5F : 1);
}

}  // namespace throng::sim
