#pragma once

#include "render/pattern.h"
#include "render/shafts.h"
#include "render/view.h"
#include "render/watch.h"

namespace throng::render {

// Draft and final. Every pixel gets one sample; more go only where neighbors differ or the Watch says so.
// A pixel's value does not depend on which others are rendered with it.
struct Adaptive {
  // With the ring of neighbors that a tile needs, this is a whole number of packets.
  static constexpr Int2 tile_size{126, 62};

  Adaptive(const Device& device, const Cast& cast, const Light& frame_light, const stage::Snapshot& snapshot,
           const Acuity& frame_acuity, const Acuity& coarsest, const Settings& settings, const Effort& frame_effort);

  // Returns the tile's pixels, row by row.
  std::vector<Vec4> render(const View& view, const Rect& tile) const;

  const Light& light;
  Acuity acuity;
  Effort effort;
  bool clear;
  float per_white;
  Shader shader;
  Watch watch;
  std::optional<Shafts> shafts;
  // By actor: whether a few samples show as grain, because it glints or blurs a long way.
  std::vector<bool> grainy;
  std::vector<bool> soft;
  bool takes_chances = false;
  Pattern single;
  Pattern edge;
  Pattern more;
  Pattern noisy;
};

}  // namespace throng::render
