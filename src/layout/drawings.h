#pragma once

#include "layout/layout.h"

namespace throng::layout {

// The venue from above, as SVG.
std::string plan_drawing(const Layout& layout);

// Each screen's rectangle on the canvas, as CSV.
std::string slice_table(const Layout& layout);

}  // namespace throng::layout
