#pragma once

#include "sim/procession/touch.h"

// What the characters make of each other: where they walk, and where they look.
namespace throng::sim {

// One short turn of the procession.
struct Turn {
  const ProcessionPlan& plan;
  Key key;
  double time;
  float seconds;
  // Counts the turns, for fresh draws.
  uint64_t number;
  std::vector<Event>& events;

  Key draw(std::string_view purpose, const Walker& walker) const {
    return key.with(purpose).with(walker.id).with(number);
  }
  void report(std::string_view kind, const Walker& walker, const Walker* other = nullptr) const {
    events.push_back({kind, walker.id, plan.belt.to_scene(walker.position())});
    if (other != nullptr) events.back().other = other->id;
  }
};

// Notes the gaps and the bumps, then sets each one's stride and muscles.
void walk(Walkers& walkers, std::span<const Touch> touches, const Turn& turn);

// These are in eyes.cpp.
void take_offense(Walker& offender, Walker& victim, const Turn& turn);
void look_about(Walkers& walkers, const Turn& turn);

}  // namespace throng::sim
