#include "live/pace.h"

#include <algorithm>
#include <cmath>

namespace throng::live {
namespace {

constexpr double most_owed = 0.3;
constexpr size_t large_crowd = 20'000;

}  // namespace

void Pace::start(Clock::time_point now) {
  *this = {};
  last_ = now;
}

double Pace::owed(Clock::time_point now) {
  const double seconds = std::chrono::duration<double>(now - last_).count();
  last_ = now;
  const double fade = std::exp(-seconds / 2);
  passed_ = passed_ * fade + seconds;
  played_ *= fade;
  return owed_ = std::min(owed_ + seconds, most_owed);
}

void Pace::paid(double seconds) {
  owed_ -= seconds;
  played_ += seconds;
}

double Pace::allowance(double picture_seconds, size_t agents) {
  // To hold ten pictures a second. A large crowd makes do with fewer, so as to play nearer to real time.
  const double longest_round = agents > large_crowd ? 0.15 : 0.09;
  // A picture that is too slow for that in any case leaves the steps a share of the time.
  return picture_seconds < 1.2 * longest_round ? longest_round - picture_seconds : picture_seconds / 5;
}

}  // namespace throng::live
