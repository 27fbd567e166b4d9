#pragma once

#include "sim/flock/behavior.h"

namespace throng::sim {

// What the behaviors that feed on a school have in common.
struct Feeder : Behavior {
  config::Place place;
  std::vector<std::string> prey;

  void describe(config::Table& table) override {
    table.note_place(place);
    table.add("prey", prey, "The populations that it can catch; it aims at the first").required();
    table.check("prey", [this] { return prey.empty() ? "must name a population" : ""; });
  }
  void declare(Needs& needs) const override {
    needs.mind = true;
    needs.watch(prey, Needs::Detail::center, place);
  }
  const Presence& school(const FlockView& flock) const { return flock.company.named(prey[0]); }
};

inline Vec3 leveled(Vec3 direction) { return {direction.x, 0, direction.z}; }

// The way to go to circle a point at a distance, and at its height. It keeps the sense in which it is going round.
inline Vec3 circling(Vec3 position, Vec3 heading, Vec3 center, float distance) {
  const Vec3 offset = position - center;
  const Vec3 outward = normalize_or(leveled(offset), {1, 0, 0});
  const Vec3 onward = glm::cross(world_up, outward);
  const float stray = std::clamp(2.5F * (glm::length(leveled(offset)) / distance - 1), -1.5F, 2.5F);
  const Vec3 level = glm::normalize(onward * std::copysign(1.0F, glm::dot(onward, heading)) - outward * stray);
  return level - world_up * std::clamp(2 * offset.y / distance, -0.7F, 0.7F);
}

}  // namespace throng::sim
