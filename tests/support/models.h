#pragma once

#include "support/folder.h"

namespace throng::test {

// A rigged glTF file of a square rod, as model.gltf with its buffer and "its skin.png" beside it. The rod runs from
// x = 0 at the tail to x = 4 at the nose, is one unit thick, and has +Z up. Its joints are hips, chest and tail, and
// a square sail on each side hangs on left and right. The upper half of its texture is red, and so is its front half;
// the rest is blue. In the clip Wag the tail swings 60 degrees to the left and back, while the whole rod travels 10
// units; in Rig|Nod the chest dips.
Path rigged_model(const Folder& folder);

// A PNG file from rows of letters: r, g, b, w, k for black, and a space for clear.
std::string png_of(const std::vector<std::string>& rows);

}  // namespace throng::test
