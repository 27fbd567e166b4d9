#pragma once

#include "render/openness.h"

// Bodies that are too large or too bent for the crowd's depth maps.
namespace throng::render {

// Their probes are filled with rays, the more the larger the body is in the picture.
std::vector<Openness> giant_openness(const Cast& cast, std::span<const uint32_t> giants, const Acuity& acuity,
                                     const Effort& effort);

// To the crowd's probes, each is a row of balls: smooth from frame to frame, where a few rays would flicker.
void hide_behind_giants(const Cast& cast, std::span<const uint32_t> giants, const Crowd& crowd,
                        std::span<Outlook> outlooks);

}  // namespace throng::render
