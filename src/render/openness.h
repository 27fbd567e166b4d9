#pragma once

#include "render/crowd.h"

namespace throng::render {

// For one body, by bin and then by probe: the share of the bin that is open, from 0 to 255.
using Openness = std::array<std::array<uint8_t, ProbeSites::count>, Bins::cells>;

// How a crowd hides the sky from itself. For each of `maps` fixed directions, every member is drawn into a two-sided
// orthographic depth map; a probe sees out, one way or the other, if its own body is outermost there.
// The result is in the order of the crowd's members.
std::vector<Openness> crowd_openness(const Cast& cast, const Crowd& crowd, int maps);

}  // namespace throng::render
