#pragma once

#include "sim/procession/usher.h"

namespace throng::sim {

// Soft characters on a belt.
class Procession final : public Population {
 public:
  Procession(ProcessionPlan plan, Key key);

  void retune(const PopulationPlan& plan) override;
  Deeds step(Tick tick, const Company& company) override;
  void act(const Action& action) override;
  void save(ByteWriter& out) const override;
  void load(ByteReader& in) override;
  size_t count() const override { return walkers_.size(); }
  const Walkers& walkers() const { return walkers_; }

  // These are in portrait.cpp.
  void present(Presence& presence) const override;
  std::vector<Figure> figures() const override;
  void list_members(std::vector<Neighbor>& members) const override;
  std::optional<Agent> member(uint32_t id) const override;
  std::vector<Agent> agents(float share) const override;
  std::vector<stage::Batch> fittings(float share) const override;
  void sketch(float share, stage::Sketch& sketch) const override;

 private:
  void take_turn(const Turn& turn);
  void lift(const Action& action);
  Agent agent(const Walker& walker, float share) const;

  ProcessionPlan plan_;
  Key key_;
  Usher usher_;
  Walkers walkers_;
  // How far the belt has run: before the last step, and after it.
  glm::dvec2 travel_{0};
  // What cues have done since the last step.
  std::vector<Event> events_;
  std::vector<Touch> touches_;
};

}  // namespace throng::sim
