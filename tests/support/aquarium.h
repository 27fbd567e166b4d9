#pragma once

#include <map>

#include "sim/tank/tank.h"
#include "support/scenes.h"

namespace throng::test {

// Plays a scene of tanks, and keeps its events.
class Aquarium {
 public:
  explicit Aquarium(job::Take take) : take_(std::move(take)), player_(take_) {}
  // The shipped scene's tangs alone, as many as have places, in its tank with no props.
  static Aquarium of_tangs(int count, const std::string& places, std::vector<std::string> sets = {}) {
    sets.insert(sets.begin(), {"warm_up=0", "props={}", "populations.danios.count=0", "populations.clownfish.count=0",
                               "populations.angelfish.count=0", "populations.tangs.size_spread=0",
                               fmt::format("populations.tangs.count={}", count),
                               fmt::format("populations.tangs.places=[{}]", places)});
    return Aquarium(shipped_take("aquarium", sets));
  }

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
  const sim::Tank& tank(size_t population = 0) const {
    return dynamic_cast<const sim::Tank&>(*world().populations()[population].value);
  }
  const sim::Swimmer& fish(size_t index = 0) const { return tank().swimmers().at(index); }
  const std::vector<sim::Event>& events(const std::string& kind) { return events_[kind]; }

 private:
  job::Take take_;
  job::Player player_;
  std::map<std::string, std::vector<sim::Event>> events_;
};

}  // namespace throng::test
