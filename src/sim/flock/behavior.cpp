#include "sim/flock/behavior.h"

namespace throng::sim {

bool FlockView::due(Key schedule, float interval, float delay) const {
  const double start = time - delay + static_cast<double>(interval * schedule.uniform());
  // The step may run on into the next interval.
  for (const double slot : {std::floor(start / interval), std::floor(start / interval) + 1}) {
    const double moment =
        (slot + 0.5 * schedule.with(static_cast<uint64_t>(static_cast<int64_t>(slot))).uniform()) * interval;
    if (start <= moment && moment < start + seconds) return true;
  }
  return false;
}

const config::Kinds<Behavior>& behavior_kinds() {
  static const config::Kinds<Behavior> kinds{
      {school_behavior(), boids_behavior(), centroid_behavior(), bounds_behavior(), avoid_behavior(), seek_behavior(),
       depth_behavior(), give_way_behavior(), flee_behavior(), hunt_behavior(), breathe_behavior(), dive_behavior(),
       lunge_behavior()},
      ""};
  return kinds;
}

}  // namespace throng::sim
