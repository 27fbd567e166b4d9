#pragma once

#include <atomic>

#include "sim/flock/move.h"
#include "sim/flock/plan.h"

namespace throng::sim {

class Flock final : public Population {
 public:
  Flock(const FlockPlan& plan, Key key);

  void retune(const PopulationPlan& plan) override;
  Deeds step(Tick tick, const Company& company) override;
  void act(const Action& action) override;
  void settle_in(const Company& company) override;
  void settle(Tick tick, const Company& company) override;
  uint32_t give_up(Vec3 mouth, float reach, uint32_t most) override;
  void feed(uint32_t id) override { now_.mind[now_.index_of(id)].hunger = 0; }
  void shove(uint32_t id, Vec3 offset) override;
  void save(ByteWriter& out) const override;
  void load(ByteReader& in) override;

  // In leads.cpp.
  std::optional<Footing> footing(std::optional<uint32_t> id) const override;

  // These are in portrait.cpp.
  size_t count() const override { return now_.count; }
  void present(Presence& presence) const override;
  std::vector<Figure> figures() const override;
  void list_members(std::vector<Neighbor>& members) const override;
  std::vector<Agent> agents(float share) const override;
  std::optional<Agent> member(uint32_t id) const override;
  void sketch(float share, stage::Sketch& sketch) const override;

 private:
  void add_agents(size_t count, const std::function<Start::Spot(Key)>& place, const Company* company);
  void keep_numbers(Tick tick, const Company& company);
  void bear(const std::vector<uint32_t>& parents);
  void sort_into_before(const Extent& extent, Tick tick, const Company& company);
  Gait gait(Tick tick) const;
  void step_run(const FlockView& view, std::span<const std::any> surveys, const Gait& gait, Steering& steering);

  // In leads.cpp. The first two return how far the whole flock is to drift.
  Vec3 follow_leads(const FlockView& view, Steering& steering) const;
  Vec3 lead_all(const Lead& lead, const FlockView& view, Steering& steering) const;
  void lead_one(const Lead& lead, size_t agent, Steering& steering) const;
  float size_of(size_t index) const { return 1 + now_.build[index] * plan_.size_spread; }
  Vec3 velocity_of(size_t index) const;
  Agent agent(size_t index, float share) const;

  FlockPlan plan_;
  shape::Spine spine_;
  Key key_;
  uint32_t next_id_ = 0;
  // Caught, and not yet replaced.
  uint32_t lost_ = 0;
  Agents now_;
  // The same agents in the same order, one step earlier.
  Agents before_;
  // The length of the last step, if in it any agent went at a speed that its state does not show.
  std::atomic<float> overruled_seconds_ = 0;
  std::vector<stage::Puff> puffs_;
  // By behavior; most are null.
  std::vector<std::unique_ptr<Memory>> memories_;

  NeighborGrid grid_;
  std::vector<Neighbor> neighbors_;
  // Its own agents, and then those that it mingles with.
  VectorColumn positions_;
  VectorColumn headings_;
};

}  // namespace throng::sim
