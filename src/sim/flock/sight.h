#pragma once

#include "base/exact.h"
#include "config/table.h"

namespace throng::sim {

// The cone in which an agent notices others.
struct FieldOfView {
  float degrees = 270;

  void describe(config::Table& table) {
    table.add("field_of_view", degrees, "The rest, behind, is blind").range(1, 360).unit("degrees").cueable();
  }
  // Past -1 for the whole sphere, so that one who is exactly behind is seen too.
  float cosine() const { return degrees < 360 ? exact::circle(radians(degrees / 2)).x : -2; }
};

}  // namespace throng::sim
