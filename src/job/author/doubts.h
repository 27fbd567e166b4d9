#pragma once

#include "job/take.h"

// What is allowed, but is more often a slip than meant.
namespace throng::job {

// A line for each cue that will change nothing, with its place. `last` is the time of the job's last frame.
std::vector<std::string> idle_cues(const Take& take, double last);

}  // namespace throng::job
