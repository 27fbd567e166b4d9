#pragma once

#include "sim/procession/procession.h"
#include "support/scenes.h"

namespace throng::test {

// Plays a procession, and keeps its events.
class Parade {
 public:
  explicit Parade(job::Take take) : take_(std::move(take)), player_(take_) {}
  // On a belt of 30 m that is empty and calm but for the cues. Each is YAML, without its brackets.
  Parade(const std::string& characters, const std::string& cues, const std::vector<std::string>& sets = {})
      : Parade(take_of(fmt::format(R"(
populations:
  parade: {{type: procession, belt: {{length: 30}}, flow: {{automatic: false, restlessness: 0}}, characters: {{{}}}}}
cues: [{}])",
                                   characters, cues),
                       sets)) {}

  // Calls `each` after every step.
  void play_to(double time, const std::function<void()>& each = {}) {
    player_.advance_to(time, [&](double /*share*/) {
      events_.insert(events_.end(), player_.world().events().begin(), player_.world().events().end());
      if (each) each();
    });
  }

  const sim::World& world() const { return player_.world(); }
  double time() const { return world().time_of(world().next_step()); }
  const sim::Procession& procession() const {
    return dynamic_cast<const sim::Procession&>(*world().populations()[0].value);
  }
  const sim::Walkers& walkers() const { return procession().walkers(); }
  const sim::Walker& walker(uint32_t id) const {
    return walkers().at(std::ranges::find_if(walkers(), [&](const sim::Walker& each) { return each.id == id; }) -
                        walkers().begin());
  }
  shape::Dna dna(uint32_t id) const { return procession().member(id).value().character->dna; }
  std::vector<sim::Event> events(std::string_view kind) const {
    std::vector<sim::Event> found;
    std::ranges::copy_if(events_, std::back_inserter(found),
                         [&](const sim::Event& event) { return event.kind == kind; });
    return found;
  }
  void forget_events() { events_.clear(); }

 private:
  job::Take take_;
  job::Player player_;
  std::vector<sim::Event> events_;
};

}  // namespace throng::test
