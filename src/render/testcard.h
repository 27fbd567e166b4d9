#pragma once

#include "render/paint.h"

namespace throng::render {

// The color bars, in sRGB: 75% bars, then the ends of the range.
constexpr std::array<uint32_t, 10> testcard_bars{0xbfbfbf, 0xbfbf00, 0x00bfbf, 0x00bf00, 0xbf00bf,
                                                 0xbf0000, 0x0000bf, 0x000000, 0x808080, 0xffffff};

// Where the row of bars is on a screen.
Rect testcard_bar_area(Int2 screen_size);

// A picture for lining up a venue, in linear light that wants no tone curve.
void draw_testcard(const Target& target, int64_t frame, double time);

}  // namespace throng::render
