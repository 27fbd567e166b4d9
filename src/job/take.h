#pragma once

#include "job/scene.h"

namespace throng::job {

// What the command line says about a take, as it was typed.
struct TakeOptions {
  std::string scene;
  std::optional<std::string> seed;
  std::optional<std::string> layout;
  std::optional<std::string> fps;
  std::vector<std::string> sets;
};

// Applies one --set, given as dotted.key=value.
void apply_set(config::Node& tree, const std::string& set);

// A scene with its seed and overrides, checked whole: every cue is tried. Throws InputError.
class Take {
 public:
  explicit Take(const TakeOptions& options);

  // Before any cue.
  const Scene& scene() const { return scene_; }
  Scene scene_at(double time) const { return config::read<Scene>(timeline_.at(time)); }
  bool changes_between(double earlier, double later) const { return timeline_.changes_between(earlier, later); }

 private:
  config::Timeline timeline_;
  Scene scene_;
};

}  // namespace throng::job
