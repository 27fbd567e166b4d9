#pragma once

#include <map>

#include "job/player.h"

namespace throng::live {

// Saved states to scrub back to. When they outgrow their room, they are kept half as often.
class History {
 public:
  History(int64_t steps_between, size_t most_bytes) : steps_between_(steps_between), most_bytes_(most_bytes) {}

  // Given the player as it begins, and after each step.
  void offer(const job::Player& player);
  // Takes the player to the last state before a step, unless it is already nearer and `trusted`.
  void bring_near(job::Player& player, int64_t step, bool trusted) const;
  void forget_after(int64_t step);
  size_t bytes() const;

 private:
  struct Moment {
    std::string state;
    job::Rig rig;
  };

  bool wanted(int64_t step) const;

  int64_t steps_between_;
  size_t most_bytes_;
  // By the step that comes next.
  std::map<int64_t, Moment> moments_;
};

}  // namespace throng::live
