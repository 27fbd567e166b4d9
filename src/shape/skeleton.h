#pragma once

#include <span>

#include "config/table.h"
#include "shape/mesh.h"
#include "shape/placement.h"

namespace throng::shape {

// What a swimmer's body is doing.
struct Stroke {
  // Tail beats. Only the fraction shows.
  float phase = 0;
  // Radians that the spine turns through from tail to nose, toward +X.
  float bend = 0;

  bool operator==(const Stroke&) const = default;
};

// A chain of joints along Z, centered on the origin, down which a wave runs.
struct Spine {
  static constexpr int joint_count = 21;

  float length = 1;
  float stride = 0.7F;
  float sweep = 0.17F;
  float wavelength = 0.95F;

  void describe(config::Table& table);
  Binding bind(Vec3 rest_position) const;
  // For each joint, the move from the rest pose.
  std::array<Placement, joint_count> pose(Stroke stroke) const;
};

Vertices skin(const Mesh& mesh, std::span<const Placement> joints);

}  // namespace throng::shape
