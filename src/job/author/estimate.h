#pragma once

#include "job/render_job.h"

namespace throng::job {

// What a job will cost on this machine.
struct Estimate {
  // Until the first frame begins.
  double start_seconds;
  double frame_seconds;
  // For each output, all its files.
  std::vector<double> bytes;
};

// By rendering the job's first frames, as large as fits in some seconds. It writes nothing where the options say.
Estimate estimate(const RenderOptions& options, const Order& order, double warm_up);

}  // namespace throng::job
