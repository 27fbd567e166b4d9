#include "base/phases.h"

#include <utility>

namespace throng {
namespace {

struct Clock {
  Phase phase = Phase::setup;
  std::chrono::steady_clock::time_point since = std::chrono::steady_clock::now();
  std::array<double, phase_names.size()> seconds{};

  Phase switch_to(Phase next) {
    const auto now = std::chrono::steady_clock::now();
    seconds[static_cast<size_t>(phase)] += std::chrono::duration<double>(now - std::exchange(since, now)).count();
    return std::exchange(phase, next);
  }
};

thread_local Clock own_clock;

}  // namespace

InPhase::InPhase(Phase phase) : outer_(own_clock.switch_to(phase)) {}

InPhase::~InPhase() { own_clock.switch_to(outer_); }

std::array<double, phase_names.size()> seconds_by_phase() {
  own_clock.switch_to(own_clock.phase);
  return own_clock.seconds;
}

}  // namespace throng
