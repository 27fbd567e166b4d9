#pragma once

#include "sim/company.h"

namespace throng::sim {

// Lets a shape ride along with a population's center.
struct Anchor {
  config::Place place;
  std::optional<std::string> around;
  float smoothing = 0;

  void describe(config::Table& table) {
    table.note_place(place);
    table.add("around", around, "A population whose center the shape is placed from").by_default("the scene's origin");
    table.add("smoothing", smoothing, "Time over which that center is averaged, as for a camera that tracks it")
        .range(0, Steadier::longest)
        .unit("s");
  }
  void declare(Needs& needs) const {
    if (around) needs.watch({*around}, Needs::Detail::center, place);
  }
  Vec3 origin(const Company& company) const {
    return around ? company.named(*around).centers.mean(smoothing) : Vec3(0);
  }
};

}  // namespace throng::sim
