#pragma once

#include "sim/tank/minds.h"

namespace throng::sim {

// The fish of one species in a tank, each played by its clips.
class Tank final : public Population {
 public:
  Tank(const TankPlan& plan, Key key);

  void retune(const PopulationPlan& plan) override;
  void settle_in(const Company& company) override;
  Deeds step(Tick tick, const Company& company) override;
  void act(const Action& action) override { meals_.push_back(action.position); }
  void shove(uint32_t id, Vec3 offset) override;
  void recall(uint32_t id) override;
  void save(ByteWriter& out) const override;
  void load(ByteReader& in) override;
  size_t count() const override { return now_.size(); }
  std::vector<Hull> hulls() const override { return hulls_; }
  std::optional<Footing> footing(std::optional<uint32_t> id) const override;
  const std::vector<Swimmer>& swimmers() const { return now_; }

  // These are in portrait.cpp.
  void present(Presence& presence) const override;
  std::vector<Figure> figures() const override;
  void list_members(std::vector<Neighbor>& members) const override;
  std::optional<Agent> member(uint32_t id) const override;
  std::vector<Agent> agents(float share) const override;
  std::vector<stage::Batch> fittings(float share) const override;
  void sketch(float share, stage::Sketch& sketch) const override;

 private:
  // The size of the list if it is gone.
  size_t index_of(uint32_t id) const;
  Hull hull_of(const Swimmer& fish) const { return fish.hull(build_, plan_.turning); }
  void keep_numbers(const Company& company);
  // How clear a newcomer would be of all else, up to a tenth of its length.
  float room_for(const Swimmer& fish, const Company& company) const;
  void add_fish(const Company& company);
  void tend_food(Tick tick, const Company& company, std::vector<Event>& events);
  Agent agent(size_t index, float share) const;

  TankPlan plan_;
  Build build_;
  Key key_;
  uint32_t next_id_ = 0;
  // In order of id: as they are, as they were a step earlier, and the room that they take.
  std::vector<Swimmer> now_;
  std::vector<Swimmer> before_;
  std::vector<Hull> hulls_;
  std::vector<Flake> food_;
  // What cues have served since the last step.
  std::vector<std::optional<Vec3>> meals_;
  float step_seconds_ = 0;
};

// How a flake sinks and flutters.
Vec3 velocity_of(const Flake& flake);

}  // namespace throng::sim
