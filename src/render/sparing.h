#pragma once

#include "render/paint.h"
#include "stage/snapshot.h"

namespace throng::render {

// The snapshot as a preview of these targets needs it. It has no dust or hair that is finer than a pixel. Of a large
// crowd's members that are out of view it has a few, enlarged so as to cast as much shadow as they all did.
stage::Snapshot spared(const stage::Snapshot& snapshot, const Acuity& acuity, std::span<const Target> targets);

}  // namespace throng::render
