#pragma once

#include "job/cue.h"

namespace throng::job {

// The state that a take must reach, or it no longer plays as it did.
struct Pin {
  config::Place place;
  double at = 0;
  std::string hash;

  void describe(config::Table& table);
};

// What is wrong with a `set`, or nothing.
std::string fault_in_overrides(const config::Node& set);

// One take of a scene.
struct SeedFile {
  config::Node seed;
  config::Node set;
  config::Node characters;
  std::vector<Cue> cues;
  std::optional<Pin> pin;

  void describe(config::Table& table);
};

}  // namespace throng::job
