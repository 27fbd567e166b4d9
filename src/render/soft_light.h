#pragma once

#include "base/color.h"

namespace throng::render {

// The light from all round that reaches a surface: a share of the open sky's, and what other bodies add.
struct SoftLight {
  float open = 1;
  Rgb bounced{0};
  // Of a matte surface: the share of the sky overhead that is open.
  float overhead = 1;

  Rgb with(Rgb open_sky) const { return open_sky * open + bounced; }
};

}  // namespace throng::render
