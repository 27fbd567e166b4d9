#pragma once

#include "render/paint.h"
#include "stage/snapshot.h"

namespace throng::render {

// Draws the snapshot's sketch over the targets. Nothing hides it, and no water bends it.
void draw_sketch(const stage::Snapshot& snapshot, const Acuity& acuity, std::span<const Target> targets);

// White letters on a black plate, as far as they lie in the image.
void draw_label(media::Image& image, std::string_view text, Int2 center, Int2 room);

}  // namespace throng::render
