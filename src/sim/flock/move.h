#pragma once

#include "sim/flock/behavior.h"

namespace throng::sim {

// A flock's parameters, worked out for one step.
struct Gait {
  // Metres that an average agent covers, and the share by which the fastest cover more.
  float travel;
  float speed_spread;
  float length;
  float size_spread;
  // In body lengths for each tail beat.
  float stride;
  // (cos, sin) of the greatest turn.
  Vec2 turn;
  // Radians of error in the wanted direction, and the step's key for it.
  float error;
  uint32_t key;
  float level;
  float bank;
  // How far a body rolls toward where it should be.
  float righting;
};

// Turns each agent of the run toward its wish, moves it, and advances its stroke.
void move_agents(const Gait& gait, const Steering& steering, const Agents& from, Agents& to);

}  // namespace throng::sim
