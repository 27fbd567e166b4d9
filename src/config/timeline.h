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
  // Reads a whole tree, noting its settings in the scope, and throws if it is bad. It may be called on any thread.
  using Check = std::function<void(const Node&, const Scope&)>;

  struct Ramp {
    Change change;
    // Of changes at the same time, the higher comes later.
    size_t rank = 0;
    // Empty for a jump.
    std::vector<double> from;
    Setting to;

    std::vector<double> numbers_at(double time) const;
    Node value_at(double time) const;
  };

  Timeline(Node base, std::vector<Change> changes, Check check);

  // As if it had been the last of those that the timeline was made with. If it is refused, nothing has changed.
  void add(Change change);
  // As if those from a time on, that were written at such places, had never been given.
  void withdraw(double from, const std::function<bool(const Place&)>& unwanted);

  Node at(double time) const;
  // Whether the tree may differ between the two times.
  bool changes_between(double earlier, double later) const;
  // Before any change.
  const Node& base() const { return base_; }
  const Settings& settings() const { return settings_; }
  // Only those that a change has touched by then. The text of one that is on its way is that of its end.
  Settings changed_by(double time) const;
  // In order of time.
  std::vector<std::reference_wrapper<const Ramp>> ramps() const;

 private:
  // The changes of one key, in order.
  using Track = std::vector<Ramp>;

  // The tree at a time, without the changes at that very time from a rank on.
  Node tree_before(double time, size_t rank) const;
  Setting setting_in(const Node& tree, const std::string& key) const;
  // With list items named by index. Throws unless a cue may make that change.
  std::string settled_key(const Change& change);
  Setting outcome_of(const Ramp& ramp) const;
  // Works out where the track's gradual changes start from, for those from a time on.
  void anchor(Track& track, double time);

  Node base_;
  Check check_;
  Settings settings_;
  std::map<std::string, Track> tracks_;
  // By the key as it was written.
  std::map<std::string, std::string> settled_keys_;
  size_t next_rank_ = 0;
};

}  // namespace throng::config
