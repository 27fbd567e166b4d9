#pragma once

#include "live/cues.h"
#include "live/script.h"
#include "stage/sketch.h"

namespace throng::live {

// A behavior that a rehearsal adds to a flock, so that a click has a ball to move. Until then the ball is so far off
// that the flock moves just as it would without it, and the seed file leaves it out.
struct Spare {
  enum class Role { obstacle, lure };

  Role role;
  std::string population;

  // The dotted key that adds it, and the one that then names it.
  std::string adding_key() const;
  std::string key() const;
  config::Node behavior() const;

  std::vector<Wish> place(Vec3 center, float radius) const;
  Wish remove() const;
  // Draws it, unless it is far off. Given the settings that cues have changed, by their keys in words.
  void sketch(const config::Settings& changed, Vec3 eye, stage::Sketch& sketch) const;
};

// For every flock that can use them.
std::vector<Spare> spares_for(const job::Take& take);

// A circle about an axis.
void sketch_ring(Vec3 center, Vec3 axis, float radius, Rgb color, stage::Sketch& sketch);

}  // namespace throng::live
