#pragma once

#include <map>

#include "support/scenes.h"

namespace throng::test {

// Plays a take, and keeps its events.
class Played {
 public:
  explicit Played(job::Take take) : take_(std::move(take)), player_(take_) {}

  // Calls `each` after every step.
  void play_to(double time, const std::function<void()>& each = {}) {
    player_.advance_to(time, [&](double /*share*/) {
      for (const sim::Event& event : world().events()) events_[std::string(event.kind)].push_back(event);
      if (each) each();
    });
  }

  const job::Scene& scene() const { return take_.scene(); }
  const sim::World& world() const { return player_.world(); }
  double time() const { return world().time_of(world().next_step()); }
  std::vector<sim::Agent> agents(size_t population = 0) const {
    return world().populations()[population].value->agents(1);
  }
  const std::vector<sim::Event>& events(const std::string& kind) { return events_[kind]; }

 private:
  job::Take take_;
  job::Player player_;
  std::map<std::string, std::vector<sim::Event>> events_;
};

}  // namespace throng::test
