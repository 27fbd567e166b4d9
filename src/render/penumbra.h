#pragma once

#include <array>
#include <cstdint>

#include "base/math.h"

// Finding penumbras with one shadow ray a pixel.
namespace throng::render {

// The thirteen pixels within two steps of any one look at thirteen points of a source's disc, so they differ anywhere
// in a penumbra.
constexpr int penumbra_reach = 2;

inline Vec2 source_point(Int2 pixel) {
  constexpr std::array<Vec2, 13> points{{{0.95F, 0},
                                         {-0.34F, 0.34F},
                                         {0, -0.95F},
                                         {0.67F, 0.67F},
                                         {-0.95F, 0},
                                         {0.34F, -0.34F},
                                         {0, 0.95F},
                                         {-0.67F, -0.67F},
                                         {0.34F, 0.34F},
                                         {-0.67F, 0.67F},
                                         {0.67F, -0.67F},
                                         {0.01F, 0},
                                         {-0.34F, -0.34F}}};
  return points[((pixel.x + 5 * pixel.y) % 13 + 13) % 13];
}

// A bit for each source that some of those pixels see and some do not, on one body. `here` is among rows of samples.
template <typename Sample>
uint32_t doubts_at(const Sample* here, int row) {
  uint32_t seen = 0;
  uint32_t hidden = 0;
  for (int y = -penumbra_reach; y <= penumbra_reach; ++y) {
    for (int x = std::abs(y) - penumbra_reach; x <= penumbra_reach - std::abs(y); ++x) {
      const Sample& near = here[y * row + x];
      seen |= near.body == here->body ? near.seen : 0;
      hidden |= near.body == here->body ? near.hidden : 0;
    }
  }
  return seen & hidden;
}

}  // namespace throng::render
