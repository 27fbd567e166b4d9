#pragma once

#include <string>

#include "sim/population.h"

namespace throng::sim {

// The part of a scene that decides the motion.
struct WorldPlan {
  int64_t seed = 1;
  double step_rate = 60;
  double warm_up = 0;
  std::vector<config::Named<std::shared_ptr<const PopulationPlan>>> populations;

  void describe(config::Table& table);
};

// The populations and their clock. Time 0 comes after the warm-up.
class World {
 public:
  explicit World(const WorldPlan& plan);

  // Takes the same scene, as the cues have left it.
  void retune(const WorldPlan& plan);
  void step();

  int64_t steps_done() const { return step_ - first_step_; }
  // The step about to be taken; negative during the warm-up.
  int64_t next_step() const { return step_; }
  double time_of(int64_t step) const { return static_cast<double>(step) / step_rate_; }
  // The first step that starts at or after a time.
  int64_t step_at(double time) const;

  const std::vector<config::Named<std::unique_ptr<Population>>>& populations() const { return populations_; }
  // Each population's agents at a time within the last step.
  std::vector<std::vector<Agent>> agents_at(double time) const;

  // A loaded world carries on bit for bit. Loading throws InputError if the state is damaged or is another scene's.
  std::string save() const;
  void load(std::string_view state);
  uint64_t hash() const { return hash_bytes(save()); }

 private:
  double step_rate_;
  int64_t first_step_;
  int64_t step_;
  std::vector<config::Named<std::unique_ptr<Population>>> populations_;
};

}  // namespace throng::sim
