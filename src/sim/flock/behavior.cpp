#include "sim/flock/behavior.h"

namespace throng::sim {

bool FlockView::due(Key schedule, float interval, float delay) const {
  const double start = time - delay + static_cast<double>(interval * schedule.uniform());
  const auto holds = [&](double slot) {
    const double moment =
        (slot + 0.5 * schedule.with(static_cast<uint64_t>(static_cast<int64_t>(slot))).uniform()) * interval;
    return start <= moment && moment < start + seconds;
  };
  // The step may run on into the next interval.
  return holds(std::floor(start / interval)) || holds(std::floor(start / interval) + 1);
}

const config::Kinds<Behavior>& behavior_kinds() {
  static const config::Kinds<Behavior> kinds{
      {school_behavior(),  boids_behavior(), centroid_behavior(), bounds_behavior(), avoid_behavior(),
       seek_behavior(),    depth_behavior(), give_way_behavior(), flee_behavior(),   hunt_behavior(),
       breathe_behavior(), dive_behavior(),  lunge_behavior(),    orbit_behavior(),  flutter_behavior(),
       land_behavior(),    route_behavior(), follow_behavior(),   change_behavior(), multiply_behavior(),
       merge_behavior(),   form_behavior()},
      ""};
  return kinds;
}

}  // namespace throng::sim
