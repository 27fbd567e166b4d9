#pragma once

#include "config/table.h"
#include "sim/flock/agents.h"

namespace throng::sim {

// What others see of an agent.
struct Neighbor {
  Vec3 position;
  Vec3 heading;
};

// The flock as it stood at the end of the last step, in the grid's order.
struct FlockView {
  const Agents& agents;
  const NeighborGrid& grid;
  const std::vector<Neighbor>& neighbors;
  Vec3 centroid;
};

// The directions in which a run of agents want to go. Behaviors add to them; only the sum's direction counts.
struct Steering {
  static constexpr size_t capacity = 512;

  size_t begin;
  size_t end;
  alignas(64) std::array<float, capacity + most_lanes> x{};
  alignas(64) std::array<float, capacity + most_lanes> y{};
  alignas(64) std::array<float, capacity + most_lanes> z{};

  void add(size_t agent, Vec3 wish) {
    x[agent - begin] += wish.x;
    y[agent - begin] += wish.y;
    z[agent - begin] += wish.z;
  }
};

class Behavior {
 public:
  virtual ~Behavior() = default;
  virtual void describe(config::Table& table) = 0;

  // How far it needs to see neighbors.
  virtual float sight() const { return 0; }
  virtual void steer(const FlockView& flock, Steering& steering) const = 0;
  // Corrects agents that have moved to where they may not be.
  virtual void constrain(Agents& /*agents*/, size_t /*begin*/, size_t /*end*/) const {}
};

const config::Kinds<Behavior>& behavior_kinds();

// Each is in the file of its name.
config::Kind<Behavior> school_behavior();
config::Kind<Behavior> boids_behavior();
config::Kind<Behavior> centroid_behavior();
config::Kind<Behavior> bounds_behavior();
config::Kind<Behavior> avoid_behavior();

}  // namespace throng::sim
