#pragma once

#include "job/take.h"

// What is allowed, but is more often a slip than meant.
namespace throng::job {

// A line for each cue that will change nothing, with its place. `last` is the time of the job's last frame.
std::vector<std::string> idle_cues(const Take& take, double last);

// ", 4.00 by 2.00 m at 2.5 mm", in which a slip of units shows. Empty if it has no place in the venue.
std::string measures_of(const layout::Screen& screen);

}  // namespace throng::job
