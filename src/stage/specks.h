#pragma once

#include "stage/snapshot.h"

namespace throng::stage {

// The particles that drift in the water round the camera, between the times `open` and `close`.
Batch specks(const Water& water, Vec3 eye, double open, double close);

}  // namespace throng::stage
