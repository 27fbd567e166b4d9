#pragma once

#include <functional>

#include "job/checkpoints.h"
#include "job/rig.h"

namespace throng::job {

struct BrokenPin : WorkError {
  using WorkError::WorkError;
};

// Runs a take's simulation forward, giving it its cues.
class Player {
 public:
  // Called after each step, with the share of the advance that is done.
  using Report = std::function<void(double)>;

  // With checkpoints, it skips to saved states and saves more.
  explicit Player(const Take& take, Checkpoints* checkpoints = nullptr);

  // Where to tell of a goal that cannot be reached, or a path with nobody to take it.
  void warn_on(std::FILE* messages) { warnings_ = messages; }

  const Take& take() const { return take_; }
  const sim::World& world() const { return world_; }
  const Rig& rig() const { return rig_; }
  // Time spent stepping, and the agents stepped.
  double step_seconds() const { return step_seconds_; }
  int64_t agent_steps() const { return agent_steps_; }

  // Steps until the time lies within the last step. Times must not go backward. Throws BrokenPin on reaching the
  // take's pin with another hash.
  void advance_to(double time, const Report& report = {});
  // The same, showing its progress.
  void seek(double time, std::FILE* messages);
  std::vector<std::vector<sim::Agent>> agents_at(double time, const Report& report = {});
  // Carries on from a state that this take's world saved.
  void load(std::string_view state);
  // The same with the rig as it was then, so that the camera needs no run-up.
  void load(std::string_view state, const Rig& rig);

 private:
  // Without regard to the pin. `goal` is the step at which the report is complete.
  void step_to(int64_t stop, int64_t goal, const Report& report);

  const Take& take_;
  Checkpoints* checkpoints_;
  sim::World world_;
  Rig rig_;
  // The time whose parameters the world has; negative for those before any cue.
  double tuned_at_ = -1;
  std::FILE* warnings_ = nullptr;
  bool pin_held_ = false;
  double step_seconds_ = 0;
  int64_t agent_steps_ = 0;
};

// Checks the take's pin, if it comes after the time of the first frame: a player would come to it too late.
void check_pin_ahead(const Take& take, Checkpoints* checkpoints, double time, std::FILE* messages);

}  // namespace throng::job
