#pragma once

#include "config/table.h"

namespace throng::sim {

// Its own axes have the middle of the floor as their origin, and lie along the scene's.
struct Room {
  Vec3 position{0};
  Vec3 size{8, 3.2F, 6};
  Vec3 eye{0, 1.6F, 0};

  void describe(config::Table& table) {
    table.position("position", position, "The middle of its floor");
    table.add("size", size, "Its width, height and depth").range(0.1, 1e4).unit("m");
    table.position("eye", eye, "The point of the room from which its walls look right");
  }
  // The place in the scene that shows at a point of a wall, so many metres further off.
  Vec3 beyond(Vec3 wall, float metres) const { return wall + normalize_or(wall - position - eye, world_up) * metres; }
};

// Somebody in the room, in the scene's axes.
struct Visitor {
  uint32_t id;
  // The nearest point of a wall, the way out through that, and how far off it is.
  Vec3 wall;
  Vec3 outward;
  float distance;
  bool touching;
  // Whether the touch began in this step.
  bool began;
};

}  // namespace throng::sim
