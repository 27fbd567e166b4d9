#pragma once

#include "config/table.h"
#include "config/timeline.h"

namespace throng::job {

// Something that happens at a time.
struct Cue {
  enum class Action { set };

  double at = 0;
  Action action = Action::set;
  config::Node key;
  config::Node value;
  double over = 0;

  void describe(config::Table& table);
  config::Change change() const { return {at, over, key.text, key.place, value}; }
};

// One take of a scene.
struct SeedFile {
  config::Node seed;
  config::Node set;
  std::vector<Cue> cues;

  void describe(config::Table& table);
};

}  // namespace throng::job
