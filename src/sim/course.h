#pragma once

#include "sim/population.h"

namespace throng::sim {

// What is left of a path cue: it leads one creature, or the center of a flock, from waypoint to waypoint.
class Course {
 public:
  Course(size_t population, const Action& path, size_t count);
  explicit Course(ByteReader& in);
  void save(ByteWriter& out) const;

  size_t population() const { return population_; }
  bool rivals(const Course& other) const { return population_ == other.population_ && id_ == other.id_; }
  bool finished() const { return waypoints_.empty(); }

  // For the step that starts now. There is none while a creature has time in hand, and carries on as it likes.
  std::optional<Lead> lead(const Population& led, double time, float step_seconds, std::vector<Event>& events);

 private:
  static constexpr uint32_t whole_flock = ~0U;

  std::optional<uint32_t> who() const { return id_ == whole_flock ? std::nullopt : std::optional(id_); }
  void set_out(Footing footing, double time);

  uint32_t population_;
  uint32_t id_;
  std::vector<Waypoint> waypoints_;
  // To one of those, and when it began. A long body's nose is on the next leg before its middle has arrived.
  uint32_t aim_ = 0;
  std::optional<Leg> leg_;
  double began_ = 0;
};

}  // namespace throng::sim
