#pragma once

#include <functional>

#include "job/take.h"

namespace throng::job {

// Runs a take's simulation forward, giving it its cues.
class Player {
 public:
  // Told the share of a long advance that is done.
  using Report = std::function<void(double)>;

  explicit Player(const Take& take) : take_(take), world_(take.scene().world) {}

  const sim::World& world() const { return world_; }
  // Time spent stepping, and the agents stepped.
  double step_seconds() const { return step_seconds_; }
  int64_t agent_steps() const { return agent_steps_; }

  // Steps until the time lies within the last step. Times must not go backward.
  void advance_to(double time, const Report& report = {});
  std::vector<std::vector<sim::Agent>> agents_at(double time, const Report& report = {});
  // Carries on from a state that this take's world saved.
  void load(std::string_view state);

 private:
  const Take& take_;
  sim::World world_;
  // The time whose parameters the world has; negative for those before any cue.
  double tuned_at_ = -1;
  double step_seconds_ = 0;
  int64_t agent_steps_ = 0;
};

}  // namespace throng::job
