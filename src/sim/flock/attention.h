#pragma once

#include "sim/flock/behavior.h"

namespace throng::sim {

// How a behavior notices the audience.
struct Attention {
  enum class When { near, touch };

  When when;
  float near = 1.2F;
  float beyond = 2;
  float reach = 3;
  config::Place place{};

  void describe(config::Table& table) {
    table.note_place(place);
    table.choice("when", when, {"near", "touch"}, "Whether a visitor need only be near a wall, or must touch it");
    table.add("near", near, "How near that is").range(0, 1e4).unit("m").cueable();
    table.add("beyond", beyond, "How far behind the wall it happens, as seen from the room's eye")
        .range(0, 1e4)
        .unit("m")
        .cueable();
    table.add("reach", reach, "Agents within this of there take part").range(0, 1e5).unit("m").cueable();
  }

  bool drawn_by(const Visitor& visitor) const {
    return visitor.touching || (when == When::near && visitor.distance < near);
  }

  std::vector<Vec3> places(const Company& company) const {
    std::vector<Vec3> all;
    for (const Visitor& visitor : company.visitors)
      if (drawn_by(visitor)) all.push_back(company.room.beyond(visitor.wall, beyond));
    return all;
  }

  // Null if none is within reach.
  const Vec3* nearest(const std::vector<Vec3>& places, Vec3 point) const {
    const Vec3* best = nullptr;
    float least = square(reach);
    for (const Vec3& each : places) {
      if (length_squared(each - point) >= least) continue;
      least = length_squared(each - point);
      best = &each;
    }
    return best;
  }
};

}  // namespace throng::sim
