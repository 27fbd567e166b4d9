#pragma once

#include <string_view>

#include "shape/skeleton.h"

namespace throng::sim {

// What an agent is about. A behavior acts only in the modes that are its own, and may leave `cruise` for them.
enum class Mode : uint32_t {
  cruise,
  charge,
  pass,
  breathe,
  plunge,
  swim,
  rise,
  rest,
  take_off,
  line_up,
  lunge,
  descend,
  lift,
  hover,
  shoal,
  dart,
  graze,
  feed,
  alight,
  perch,
  merge
};

constexpr std::array<std::string_view, 21> mode_names{
    "cruise",  "charge", "pass",  "breathe", "plunge", "swim",  "rise", "rest",   "take_off", "line_up", "lunge",
    "descend", "lift",   "hover", "shoal",   "dart",   "graze", "feed", "alight", "perch",    "merge"};

// The state of an agent whose behaviors need one. It is saved as its bytes.
struct Mind {
  Mode mode = Mode::cruise;
  // Seconds in this mode, and since its last meal and its last breath.
  float since = 0;
  float hunger = 0;
  float breath = 0;
  // From 0 to 1.
  float alarm = 0;
  // Multiplies its speed. It moves toward `haste`, as fast as the flock can accelerate.
  float effort = 1;
  // The behaviors set these two afresh on each step. Agility multiplies the turn rate.
  float haste = 1;
  float agility = 1;
  // The mode's own: a place or direction, and a tally.
  Vec3 aim{0};
  float spent = 0;
  shape::Gesture gesture;

  void enter(Mode next) {
    mode = next;
    since = 0;
    spent = 0;
  }
  void hurry(float by, float turning = 1) {
    haste = std::max(haste, by);
    agility = std::max(agility, turning);
  }
};

// No further than `most`.
constexpr float approach(float value, float target, float most) {
  return value + std::clamp(target - value, -most, most);
}

}  // namespace throng::sim
