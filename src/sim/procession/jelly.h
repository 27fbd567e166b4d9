#pragma once

#include "sim/procession/touch.h"

// The physics of the soft bodies. All have the same springs, so each lane of a vector is one body.
namespace throng::sim {

struct Spring {
  uint8_t from;
  uint8_t to;
  bool firm;
};

std::span<const Spring> springs();

constexpr size_t jelly_lanes = 8;

// Moves up to that many, each with its ties, by Verlet's method in many short steps.
void shake(std::span<Walker> walkers, std::span<const Touch> touches, float belt_speed, float seconds);

}  // namespace throng::sim
