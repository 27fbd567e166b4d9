#pragma once

#include <string>

#include "sim/audience/audience.h"
#include "sim/course.h"

namespace throng::sim {

// The part of a scene that decides the motion.
struct WorldPlan {
  int64_t seed = 1;
  double step_rate = 60;
  double warm_up = 0;
  std::vector<config::Named<std::shared_ptr<const PopulationPlan>>> populations;
  // The water's, if there is any.
  std::optional<float> surface;
  std::optional<Box> tank;
  stage::Props props;
  std::optional<Room> room;
  AudiencePlan audience;

  void describe(config::Table& table);
  // Both throw InputError.
  const PopulationPlan& named(const std::string& name, const config::Place& place) const;
  void check_needs() const;
  bool needs_scenery() const;
  // The names of the populations that answer a kind of cue.
  std::vector<std::string> who_answer(std::string_view action) const;
  // Whether others land on it, so that all of its body decides their motion.
  bool ridden(const std::string& name) const;
};

// The populations and their clock. Time 0 comes after the warm-up.
class World {
 public:
  explicit World(const WorldPlan& plan);

  // Takes the same scene, as the cues have left it.
  void retune(const WorldPlan& plan);
  // With no population, it is for the audience.
  void act(const std::string& population, const Action& action);
  // Every population moves, seeing the others as they stood. Then one ordered pass settles contacts and catches.
  void step();

  int64_t steps_done() const { return step_ - first_step_; }
  // The step about to be taken; negative during the warm-up.
  int64_t next_step() const { return step_; }
  double time_of(int64_t step) const { return static_cast<double>(step) / step_rate_; }
  // The first step that starts at or after a time.
  int64_t step_at(double time) const;

  const std::vector<config::Named<std::unique_ptr<Population>>>& populations() const { return populations_; }
  const Company& company() const { return company_; }
  // Those of the last step.
  const std::vector<Event>& events() const { return events_; }
  // How far through the last step a time within it is.
  float share_at(double time) const;
  // Each population's agents at a time within the last step.
  std::vector<std::vector<Agent>> agents_at(double time) const;

  // A loaded world carries on bit for bit. Loading throws InputError if the state is damaged or is another scene's.
  std::string save() const;
  void load(std::string_view state);
  uint64_t hash() const { return hash_bytes(save()); }

 private:
  struct Details {
    bool figures = false;
    bool members = false;
    bool poses = false;
  };

  void lead(std::vector<Deeds>& deeds);
  void look_round();
  void list_poses();
  void settle_contacts();
  void settle_hulls();
  void settle_bite(size_t eater, const Bite& bite, std::vector<Event>& events);

  double step_rate_;
  int64_t first_step_;
  int64_t step_;
  std::vector<config::Named<std::unique_ptr<Population>>> populations_;
  Company company_;
  std::optional<Audience> audience_;
  std::vector<Course> courses_;
  // What the others need of each.
  std::vector<Details> details_;
  std::vector<Event> events_;
};

}  // namespace throng::sim
