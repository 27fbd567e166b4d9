#pragma once

#include "base/random.h"
#include "config/table.h"

namespace throng::sim {

// Where a flock's agents begin.
class Start {
 public:
  struct Spot {
    Vec3 position;
    Vec3 heading;
  };

  virtual ~Start() = default;
  virtual void describe(config::Table& table) = 0;
  // For one agent of `count`.
  virtual Spot place(Key key, size_t count) const = 0;
};

const config::Kinds<Start>& start_kinds();

}  // namespace throng::sim
