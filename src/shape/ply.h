#pragma once

#include <span>
#include <vector>

#include "base/files.h"
#include "shape/placement.h"

// Placements as the vertices of a PLY file: x y z qx qy qz qw scale, then vx vy vz id.
namespace throng::shape {

struct PlyRow {
  Placement placement;
  Vec3 velocity{0};
  uint32_t id = 0;
};

// Binary, little-endian.
std::string encode_placements(std::span<const PlyRow> rows);

// Text or binary, with properties of any type in any order. Only x, y and z are required. Throws InputError.
std::vector<Placement> read_placements(const Path& file);

}  // namespace throng::shape
