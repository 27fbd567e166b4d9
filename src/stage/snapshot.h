#pragma once

#include <memory>
#include <vector>

#include "shape/body.h"
#include "stage/camera.h"
#include "stage/environment.h"
#include "stage/material.h"
#include "stage/sketch.h"

namespace throng::stage {

struct Pose {
  shape::Placement placement;
  shape::Stroke stroke;
  // Null for most.
  std::shared_ptr<const shape::Posture> posture{};

  bool operator==(const Pose&) const = default;
};

// One body, as the shutter opens and as it closes. The phase at close is never less than at open.
struct Instance {
  Pose open;
  Pose close;
  // The same from frame to frame.
  uint32_t id = 0;
};

// Bodies that share a shape and a material.
struct Batch {
  std::shared_ptr<const shape::Body> body;
  Material material;
  std::vector<Instance> instances;
  // Too small to shade anything: lit as if in the open.
  bool dust = false;
  // Half sunk in the ground, which a crowd's probes cannot allow for.
  bool grounded = false;
  // Others stand on it, so it is drawn in just the pose and the mesh that they know.
  bool ridden = false;
  // The index of its population; none for props, bubbles and the like.
  std::optional<uint32_t> population{};
  // With an instance's id, this is the same for the same body in every frame.
  uint32_t series = 0;
};

// All that the renderer knows of one frame.
struct Snapshot {
  // Seconds, at shutter open.
  double time = 0;
  // Then too. Its travel while the shutter is open has been taken off the bodies' instead.
  Camera camera;
  Environment environment;
  std::vector<Batch> batches;
  Sketch sketch{};
};

}  // namespace throng::stage
