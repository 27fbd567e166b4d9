#pragma once

#include "config/table.h"
#include "shape/mesh.h"

namespace throng::shape {

// A simple solid about the origin. Its texture coordinates are metres along its surface.
struct Primitive {
  enum class Type { box, cylinder, tube, plane };

  Type type = Type::box;
  Vec3 size{1};

  void describe(config::Table& table);
  Mesh mesh() const;
};

}  // namespace throng::shape
