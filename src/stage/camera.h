#pragma once

#include <optional>

#include "config/table.h"

namespace throng::stage {

// Where the layout's eye is in the scene. It never rolls.
struct Camera {
  Vec3 position{0};
  std::optional<Vec3> look_at;
  float shutter = 0.5F;

  void describe(config::Table& table);
  // From the layout's axes (+X right, +Y up, -Z ahead) to the scene's.
  Mat3 orientation() const;
};

}  // namespace throng::stage
