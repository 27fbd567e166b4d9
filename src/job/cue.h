#pragma once

#include "config/table.h"
#include "config/timeline.h"

namespace throng::job {

// Something that happens at a time.
struct Cue {
  enum class Action { set, lunge };

  config::Place place;
  double at = 0;
  Action action = Action::set;
  config::Node key;
  config::Node value;
  double over = 0;
  std::string who;

  void describe(config::Table& table);
  std::string action_name() const;
  config::Change change() const { return {at, over, key.text, key.place, value}; }
};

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
  std::vector<Cue> cues;
  std::optional<Pin> pin;

  void describe(config::Table& table);
};

}  // namespace throng::job
