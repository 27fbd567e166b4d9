#include "job/player.h"

#include <chrono>

namespace throng::job {

void Player::advance_to(double time, const Report& report) {
  const int64_t first = world_.next_step();
  const int64_t end = world_.step_at(time);
  for (int64_t step = first; step < end; ++step) {
    const double now = world_.time_of(step);
    if (take_.changes_between(tuned_at_, now)) {
      world_.retune(take_.scene_at(now).world);
      tuned_at_ = now;
    }
    const auto began = std::chrono::steady_clock::now();
    world_.step();
    step_seconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    for (const auto& population : world_.populations()) agent_steps_ += static_cast<int64_t>(population.value->count());
    if (report) report(static_cast<double>(step + 1 - first) / static_cast<double>(end - first));
  }
}

std::vector<std::vector<sim::Agent>> Player::agents_at(double time, const Report& report) {
  advance_to(time, report);
  return world_.agents_at(time);
}

void Player::load(std::string_view state) {
  world_.load(state);
  tuned_at_ = world_.time_of(world_.next_step() - 1);
  world_.retune(take_.scene_at(tuned_at_).world);
}

}  // namespace throng::job
