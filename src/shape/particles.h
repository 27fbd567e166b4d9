#pragma once

#include "shape/body.h"

namespace throng::shape {

// A rough ball of radius one, for things too small to show a shape.
Body grain();
// The side toward +Z of a bubble of radius one. A clear one is only its mirror rim.
Body bubble(bool clear);
// The rim alone again, finer, and bright where it mirrors a lamp above and sand below.
Body near_bubble();

}  // namespace throng::shape
