#pragma once

#include <any>

#include "base/random.h"
#include "config/table.h"
#include "sim/company.h"
#include "sim/flock/agents.h"

namespace throng::sim {

// The flock as it stood at the end of the last step, in the grid's order, and the world round it.
struct FlockView {
  const Agents& agents;
  const NeighborGrid& grid;
  const std::vector<Neighbor>& neighbors;
  Vec3 centroid;
  const Company& company;
  // The flock's own place in that.
  const Presence& self;
  // At the start of the step, and its length.
  double time;
  float seconds;
  // Of an average agent.
  float speed;
  float length;
  // The flock's. Add a purpose and an id, and for a fresh draw the step.
  Key key;
  int64_t step;

  Key draw(std::string_view purpose, size_t agent) const {
    return key.with(purpose).with(agents.id[agent]).with(static_cast<uint64_t>(step));
  }
  // From 0 to 1, and the same all its life.
  float trait(std::string_view purpose, size_t agent) const {
    return key.with(purpose).with(agents.id[agent]).uniform();
  }
  float depth(size_t agent) const { return company.surface - agents.position.y[agent]; }
  // Whether this step holds the one moment that the key picks in each interval, put off by a delay.
  bool due(Key schedule, float interval, float delay = 0) const;
};

// The directions in which a run of agents want to go. Behaviors add to them; only the sum's direction counts.
struct Steering {
  static constexpr size_t capacity = 512;

  size_t begin;
  size_t end;
  // The whole flock's, to be brought up to date. Empty unless a behavior has said that it needs them.
  std::span<Mind> minds;
  std::span<Errand> errands;
  Deeds& deeds;
  std::vector<stage::Puff>& puffs;
  alignas(64) std::array<float, capacity + most_lanes> x{};
  alignas(64) std::array<float, capacity + most_lanes> y{};
  alignas(64) std::array<float, capacity + most_lanes> z{};

  void add(size_t agent, Vec3 wish) {
    x[agent - begin] += wish.x;
    y[agent - begin] += wish.y;
    z[agent - begin] += wish.z;
  }

  bool overruled = false;
  // Blends the sum so far, as a unit vector, toward another wish.
  void overrule(size_t agent, Vec3 wish, float share) {
    overruled = true;
    const Vec3 sum(x[agent - begin], y[agent - begin], z[agent - begin]);
    x[agent - begin] = y[agent - begin] = z[agent - begin] = 0;
    add(agent, glm::mix(normalize_or(sum, Vec3(0)), wish, share));
  }

  // What multiplies each one's speed and turn rate on this step. They are all one until any is set.
  bool paced = false;
  std::array<float, capacity + most_lanes> efforts{};
  std::array<float, capacity + most_lanes> agilities{};

  float effort_of(size_t agent) const { return paced ? efforts[agent - begin] : 1; }
  float agility_of(size_t agent) const { return paced ? agilities[agent - begin] : 1; }
  void pace(size_t agent, float effort, float agility) {
    if (!std::exchange(paced, true)) {
      efforts.fill(1);
      agilities.fill(1);
    }
    efforts[agent - begin] = effort;
    agilities[agent - begin] = agility;
  }
};

// What a behavior keeps for a whole flock from step to step.
class Memory {
 public:
  virtual ~Memory() = default;
  virtual void save(ByteWriter& /*out*/) const {}
  virtual void load(ByteReader& /*in*/) {}
  virtual void act(const Action& /*action*/) {}
};

class Behavior {
 public:
  virtual ~Behavior() = default;
  virtual void describe(config::Table& table) = 0;
  virtual void declare(Needs& /*needs*/) const {}

  // How far it needs to see neighbors.
  virtual float sight() const { return 0; }
  // For --debug: up to three radii, from the innermost.
  virtual std::vector<float> zones() const { return {}; }
  // Null if it needs none. The flock owns it, and passes it to the next two.
  virtual std::unique_ptr<Memory> remember() const { return nullptr; }
  // In place of survey(), for one that has a Memory.
  virtual std::any recall(const FlockView& /*flock*/, Memory& /*memory*/, Deeds& /*deeds*/) const { return {}; }
  // Once all the populations have moved.
  virtual void settle(const Company& /*company*/, int64_t /*step*/, Memory& /*memory*/, Agents& /*agents*/) const {}
  // Works out once a step what every run of agents will need.
  virtual std::any survey(const FlockView& /*flock*/) const { return {}; }
  virtual void steer(const FlockView& flock, const std::any& survey, Steering& steering) const = 0;
  // Has the last word, once all have steered.
  virtual void overrule(const FlockView& /*flock*/, const std::any& /*survey*/, Steering& /*steering*/) const {}
  // Follows up on the run's move, which it may also replace.
  virtual void follow_up(const FlockView& /*flock*/, const std::any& /*survey*/, Steering& /*steering*/,
                         Agents& /*moved*/) const {}
  // Corrects agents that have moved to where they may not be. There is no company before the first step.
  virtual void constrain(const Company* /*company*/, Agents& /*agents*/, size_t /*begin*/, size_t /*end*/) const {}
  // Answers a cue that it has declared.
  virtual void act(std::string_view /*action*/, Mind& /*mind*/) const {}
};

const config::Kinds<Behavior>& behavior_kinds();

// Each is in the file of its name.
config::Kind<Behavior> school_behavior();
config::Kind<Behavior> boids_behavior();
config::Kind<Behavior> centroid_behavior();
config::Kind<Behavior> bounds_behavior();
config::Kind<Behavior> avoid_behavior();
config::Kind<Behavior> seek_behavior();
config::Kind<Behavior> depth_behavior();
config::Kind<Behavior> give_way_behavior();
config::Kind<Behavior> flee_behavior();
config::Kind<Behavior> hunt_behavior();
config::Kind<Behavior> breathe_behavior();
config::Kind<Behavior> dive_behavior();
config::Kind<Behavior> lunge_behavior();
config::Kind<Behavior> orbit_behavior();
config::Kind<Behavior> flutter_behavior();
config::Kind<Behavior> land_behavior();
config::Kind<Behavior> route_behavior();
config::Kind<Behavior> follow_behavior();
config::Kind<Behavior> change_behavior();
config::Kind<Behavior> multiply_behavior();
config::Kind<Behavior> merge_behavior();
config::Kind<Behavior> form_behavior();

}  // namespace throng::sim
