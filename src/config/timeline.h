#pragma once

#include "config/parameter.h"

namespace throng::config {

// From `at`, a parameter moves to a new value in a straight line over `over` seconds.
struct Change {
  double at = 0;
  double over = 0;
  std::string key;
  Place place;
  Node value;
};

// A tree of parameters as it stands at any time. The tree at a time depends only on the changes
// that have begun by then, so a later cue can never alter what came before it.
class Timeline {
 public:
  // Reads a whole tree, noting its settings in the scope, and throws if it is bad.
  using Check = std::function<void(const Node&, const Scope&)>;

  struct Ramp {
    Change change;
    Setting from;
    Setting to;

    Node value_at(double time) const;
  };

  Timeline(Node base, std::vector<Change> changes, const Check& check);

  Node at(double time) const;
  // Whether the tree may differ between the two times.
  bool changes_between(double earlier, double later) const;
  // Before any change.
  const Settings& settings() const { return settings_; }
  // In order of time.
  const std::vector<Ramp>& ramps() const { return ramps_; }

 private:
  Node base_;
  Settings settings_;
  std::vector<Ramp> ramps_;
};

}  // namespace throng::config
