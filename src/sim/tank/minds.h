#pragma once

#include "sim/tank/swimmer.h"

namespace throng::sim {

// A flake of food. It is saved as its bytes.
struct Flake {
  static constexpr float life = 40;

  Vec3 position;
  // Negative until it lands on the water.
  float age;
  uint32_t key;
};

// What a fish knows as it thinks.
struct TankView {
  const TankPlan& plan;
  const Build& build;
  const Company& company;
  // Its own kind, as they were at the end of the last step.
  std::span<const Swimmer> mates;
  std::span<const Flake> food;
  // The population's, and a fresh one for this fish and step.
  Key key;
  Key draw;
  double time;
  // Since it last thought.
  float seconds;
  std::vector<Event>& events;
};

// Where a fish wants to be, and how it means to get there.
struct Wish {
  Vec3 goal;
  // At zero it stays in drift, and sculls there with its fins at this pitch.
  float speed = 0;
  float pitch = 0;
  Urgency urgency = Urgency::normal;
};

// The part of the tank in which the middle of a fish may wander.
Box range_of(const TankPlan& plan, const Company& company, Vec3 half_size);

// Brings a fish's Notion up to date.
Wish make_up_mind(Swimmer& fish, const TankView& view);
// In its place, for one that a path cue leads.
Wish heed(Swimmer& fish, const Lead& lead);

}  // namespace throng::sim
