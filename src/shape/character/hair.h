#pragma once

#include "shape/character/character.h"
#include "shape/character/warp.h"

namespace throng::shape {

// Adds a character's hair to the strands, at one moment.
void add_hair(const Dna& dna, const Physique& physique, const Warp& warp, Vec2 sway, Strands& strands);

}  // namespace throng::shape
