#pragma once

#include "sim/tank/minds.h"

namespace throng::sim {

// Looks ahead for glass, props and other fish, sets the helm as near to a wish as they allow, and asks for the clips
// that this takes. `hull` is the fish's own, among the Company's.
void pilot(Swimmer& fish, const Hull& hull, const Wish& wish, const TankView& view);

}  // namespace throng::sim
