#pragma once

#include <chrono>

namespace throng::live {

// Holds the simulation to the clock on the wall. Time that it cannot make up is let go: it slows, and skips no step.
class Pace {
 public:
  using Clock = std::chrono::steady_clock;

  // After a pause or a jump.
  void start(Clock::time_point now);
  // Seconds of the scene that should be simulated before the next picture.
  double owed(Clock::time_point now);
  void paid(double seconds);
  // How long the steps may take, beside a picture of so many agents that takes so long.
  static double allowance(double picture_seconds, size_t agents);
  // Of late, as a share of real time.
  double speed() const { return passed_ > 0 ? played_ / passed_ : 1; }

 private:
  Clock::time_point last_;
  double owed_ = 0;
  // Both fade.
  double passed_ = 0;
  double played_ = 0;
};

}  // namespace throng::live
