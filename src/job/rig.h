#pragma once

#include "job/scene.h"

namespace throng::job {

// Carries the camera. It only watches the world, and needs no more of its past than a few seconds: so it is not in
// the hash or in checkpoints, and a note on the camera keeps both.
class Rig {
 public:
  explicit Rig(const Scene& scene);

  // The steps before a frame that it must see.
  int64_t steps_needed() const { return steps_needed_; }
  // Given the world after each step, and as it begins or is loaded.
  void watch(const sim::World& world);
  void forget();

  // `plan` is the scene's at that time, which lies within the world's last step.
  stage::Camera camera(const stage::CameraPlan& plan, const sim::World& world, double time) const;

 private:
  std::optional<stage::CameraPlan::Follow> follow_;
  double step_rate_;
  int64_t steps_needed_ = 0;
  sim::Steadier positions_;
  sim::Steadier headings_;
  sim::Steadier velocities_;
};

}  // namespace throng::job
