#pragma once

#include <numeric>

#include "base/phases.h"
#include "job/shoot.h"

namespace throng::job {

// Where a render's time went, by phase.
struct Timing {
  using Seconds = std::array<double, phase_names.size()>;

  Seconds all{};
  // The mean of the frames after the first, if there were any. The first also builds what the later ones keep, so
  // these are what a long job costs.
  std::optional<Seconds> later_frame;

  static double sum(const Seconds& seconds) { return std::accumulate(seconds.begin(), seconds.end(), 0.0); }
};

// Checks all the input, then renders what is not there yet. Progress goes to `messages`, unless it is null.
Timing render(const RenderOptions& options, std::FILE* messages);

}  // namespace throng::job
