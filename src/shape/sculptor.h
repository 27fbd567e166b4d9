#pragma once

#include "shape/anatomy.h"

namespace throng::shape {

// The meshes, joints and skin of an animal. `bulk` multiplies its trunk's height and width.
Body sculpt(const Anatomy& anatomy, const Spine& spine, float bulk);

}  // namespace throng::shape
