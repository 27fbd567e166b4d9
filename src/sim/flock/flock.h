#pragma once

#include "sim/flock/move.h"
#include "sim/flock/plan.h"

namespace throng::sim {

class Flock final : public Population {
 public:
  Flock(FlockPlan plan, Key key);

  void retune(const PopulationPlan& plan) override;
  void step(Tick tick) override;
  void save(ByteWriter& out) const override;
  void load(ByteReader& in) override;
  size_t count() const override { return now_.count; }
  std::vector<Agent> agents(float share) const override;

 private:
  void add_agents(size_t total);
  void remove_newest(size_t total);
  void sort_into_before(const Extent& extent, Tick tick);
  Gait gait(Tick tick) const;
  stage::Pose pose(const Agents& agents, size_t index) const;

  FlockPlan plan_;
  Key key_;
  uint32_t next_id_ = 0;
  Agents now_;
  // The same agents in the same order, one step earlier.
  Agents before_;
  NeighborGrid grid_;
  std::vector<Neighbor> neighbors_;
};

}  // namespace throng::sim
