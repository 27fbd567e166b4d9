#include "sim/flock/behavior.h"

namespace throng::sim {

const config::Kinds<Behavior>& behavior_kinds() {
  static const config::Kinds<Behavior> kinds{
      {school_behavior(), boids_behavior(), centroid_behavior(), bounds_behavior(), avoid_behavior()}, ""};
  return kinds;
}

}  // namespace throng::sim
