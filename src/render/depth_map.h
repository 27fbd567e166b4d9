#pragma once

#include <span>

#include "render/probe_sites.h"

namespace throng::render {

// Sixteen bodies side by side, in the scene's axes, for vector loops.
struct BodyBlock {
  static constexpr size_t size = 16;
  using Row = std::array<float, size>;

  struct Part {
    std::array<Row, 3> center;
    // xx, yy, zz, xy, xz, yz of an Ellipsoid's shape.
    std::array<Row, 6> shape;
  };

  size_t count = 0;
  std::array<Row, 3> position{};
  // The scaled rotation, by column and then by row.
  std::array<std::array<Row, 3>, 3> axes{};
  std::array<Part, 2> parts{};
  std::array<const ProbeSites*, size> sites{};
};

// For each probe of a body, the maps in which it saw out: forward in the low half, backward in the high.
using Tally = std::array<int32_t, ProbeSites::count>;

// One orthographic view. A point p is at texel (p . across, p . down) + shift, and its depth
// p . forward + depth_shift runs from 0 to `deepest`.
struct DepthMap {
  static constexpr int deepest = 0x7fff;
  // A row is drawn a whole vector at a time, which may run this far past its end.
  static constexpr int slack = 16;

  Vec3 across;
  Vec3 down;
  Vec3 forward;
  Vec2 shift;
  float depth_shift;
  Int2 size;
  // The greatest depth drawn in the high half, and `deepest` less the least in the low. Starts as zeros.
  int32_t* texels;
};

// Draws all the bodies, then adds to their tallies.
void draw_and_tally(const DepthMap& map, std::span<const BodyBlock> blocks, std::span<Tally> tallies);

}  // namespace throng::render
