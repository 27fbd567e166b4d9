#pragma once

#include "config/table.h"

namespace throng::shape {

// A solid, as the simulation knows it.
class Collider {
 public:
  struct Nearest {
    // To the surface; negative inside.
    float distance;
    Vec3 outward;
    // Of a mesh.
    uint32_t triangle = 0;
  };

  virtual ~Collider() = default;
  virtual void describe(config::Table& table) = 0;
  virtual Nearest nearest(Vec3 point) const = 0;
};

const config::Kinds<Collider>& collider_kinds();

}  // namespace throng::shape
