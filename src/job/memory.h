#pragma once

#include "config/timeline.h"

namespace throng::job {

// What a job holds at once.
struct Load {
  // Those that are simulated, and those that are drawn.
  double agents = 0;
  double bodies = 0;
  double pixels = 0;
};

// The most that the scene's and its cues' counts come to.
double most_agents(const config::Timeline& timeline);
// The simulation holds only the props that are solid.
enum class Props { solid, all };
double prop_copies(const config::Timeline& timeline, Props which);

// Throws InputError if even the least that the load takes is more memory than there is.
void require_memory(const Load& load);

}  // namespace throng::job
