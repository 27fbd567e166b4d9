#pragma once

#include <array>
#include <chrono>

namespace throng {

// What a command's time goes on. Setup is all that is not one of the others.
enum class Phase { setup, simulation, build, tracing, encoding };
constexpr std::array phase_names{"setup", "simulation", "build", "tracing", "encoding"};

// While it lives, this thread's time counts as that phase's, unless a later one claims it.
class InPhase {
 public:
  explicit InPhase(Phase phase);
  InPhase(const InPhase&) = delete;
  InPhase& operator=(const InPhase&) = delete;
  ~InPhase();

 private:
  Phase outer_;
};

// This thread's so far, by the clock on the wall, since it first asked or entered a phase.
std::array<double, phase_names.size()> seconds_by_phase();

}  // namespace throng
