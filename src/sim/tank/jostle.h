#pragma once

#include "sim/company.h"

namespace throng::sim {

// A fish in a tank, once all have moved.
struct Jostler {
  Hull hull;
  // As it was before the step. Null for a newcomer.
  const Hull* earlier;
  Vec3 moved{0};
  bool recalled = false;
};

// Moves them out of each other, the glass and the props; the lighter gives way. One for whom there is no room is
// recalled to where it was, so that if all were clear before the step, all are clear after it.
void jostle(std::span<Jostler> all, const Company& company);

}  // namespace throng::sim
