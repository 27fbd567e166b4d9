#pragma once

#include <optional>

#include "config/table.h"

namespace throng::stage {

// Where the layout's eye is in the scene. It never rolls.
struct Camera {
  Vec3 position{0};
  std::optional<Vec3> look_at;
  float flatten = 0;

  // The depth of the plane that flattening leaves as it was.
  float focus() const { return look_at ? glm::length(*look_at - position) : 0; }
  // For a unit vector in the layout's axes. It fades out to the sides, where a panorama's rays miss that plane.
  float flatten_toward(Vec3 direction) const { return flatten * smoothstep(0.2F, 0.5F, -direction.z); }

  // From the layout's axes (+X right, +Y up, -Z ahead) to the scene's.
  Mat3 orientation() const;
};

// A scene's `camera` section.
struct CameraPlan {
  struct Key {
    double at = 0;
    std::optional<Vec3> position;
    std::optional<Vec3> look_at;

    void describe(config::Table& table);
  };
  struct Follow {
    config::Place place;
    std::string population;
    int id = 0;

    void describe(config::Table& table);
  };

  config::Place place;
  Vec3 position{0};
  std::optional<Vec3> look_at;
  float shutter = 0.5F;
  std::vector<Key> keys;
  std::optional<std::string> track;
  std::optional<Follow> follow;
  float smoothing = 6;
  std::optional<float> highest;
  float clearance = 0;
  float flatten = 0;

  void describe(config::Table& table);
  // In the axes of whatever it tracks or follows.
  Camera at(double time) const;
};

}  // namespace throng::stage
