#pragma once

#include "layout/screen.h"

namespace throng::layout {

// Gives each screen that has no place the first free one, in rows from the top left, and returns the canvas's size:
// `fixed`, or else the least that holds them. Throws InputError if screens overlap or do not fit.
Int2 pack(std::vector<Screen>& screens, std::optional<Int2> fixed);

}  // namespace throng::layout
