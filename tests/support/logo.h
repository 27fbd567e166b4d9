#pragma once

#include "base/math.h"
#include "support/folder.h"

namespace throng::test {

// The letters "LF", 96x64 pixels, which look different however they are turned or mirrored.
bool in_logo(Int2 pixel);
constexpr Int2 logo_size{96, 64};

// As logo.png: that shape in a color, given as 0xrrggbb, on a transparent ground.
void write_logo(const Folder& folder, uint32_t color = 0xffffff);

}  // namespace throng::test
