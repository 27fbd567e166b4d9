#pragma once

#include "job/recipe.h"
#include "job/scene.h"
#include "job/seed_file.h"

namespace throng::job {

// What the command line says about a take, as it was typed.
struct TakeOptions {
  std::string scene;
  std::optional<std::string> seed;
  std::optional<std::string> layout;
  std::optional<std::string> fps;
  std::vector<std::string> sets;
  // If a file says all this instead: where, and its map of overrides.
  std::optional<config::Place> place{};
  config::Node overrides{};
  // A seed file that is on no disk, in place of `seed`.
  std::optional<config::Node> seed_file{};
  bool debug = false;
  // False to pass over the seed file's pin.
  bool pinned = true;
};

// One --set, given as dotted.key=value: its value, with the dotted key as its key.
config::Node parse_set(const std::string& set);
void apply_set(config::Node& tree, const std::string& set);

// A scene with its seed and overrides, checked whole: every cue is tried. Throws InputError.
class Take {
 public:
  explicit Take(const TakeOptions& options);

  // Before any cue.
  const Scene& scene() const { return scene_; }
  Scene scene_at(double time) const { return config::read<Scene>(timeline_.at(time)); }
  bool changes_between(double earlier, double later) const { return timeline_.changes_between(earlier, later); }
  const std::optional<Pin>& pin() const { return pin_; }
  // The cues that are not `set`, in order of time.
  const std::vector<Cue>& acts() const { return acts_; }
  const config::Timeline& timeline() const { return timeline_; }

  // As if it were the seed file's last. A player must not have come to its step. If it is refused, nothing has changed.
  void add(const Cue& cue);
  // The reverse, for those from a time on that were written at such places.
  void withdraw(double from, const std::function<bool(const config::Place&)>& unwanted);

  enum class Concern { motion, all };
  // Every parameter before any cue, whether or not it was spelled out.
  Recipe inputs(Concern concern) const;
  // Those and all the cues.
  Recipe recipe(Concern concern) const;
  // Those that have begun by a time.
  void add_cues(Recipe& recipe, Concern concern, double until = std::numeric_limits<double>::infinity()) const;

 private:
  std::optional<Pin> pin_;
  std::vector<Cue> acts_;
  config::Timeline timeline_;
  Scene scene_;
};

}  // namespace throng::job
