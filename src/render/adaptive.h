#pragma once

#include "render/beams.h"
#include "render/pattern.h"
#include "render/shader.h"
#include "render/shafts.h"
#include "render/tally.h"
#include "render/view.h"
#include "render/watch.h"

namespace throng::render {

// Draft and final. Every pixel gets one sample; more go only where neighbors differ or the Watch says so.
// A pixel's value does not depend on which others are rendered with it.
struct Adaptive {
  Adaptive(const Device& device, const Cast& cast, const Light& frame_light, const stage::Snapshot& snapshot,
           const Acuity& frame_acuity, const Acuity& coarsest, const Settings& settings, const Effort& frame_effort,
           const Tally& frame_tally);

  // Returns the tile's pixels, row by row, and then the tally's passes. In tile.cpp.
  std::vector<Vec4> render(const View& view, const Rect& tile) const;

  const Light& light;
  const Tally& tally;
  Acuity acuity;
  Effort effort;
  bool clear;
  float per_white;
  std::optional<Shafts> shafts;
  Shader shader;
  // The pixels round a tile that it needs. With them, it is a whole number of packets.
  int ring;
  Int2 tile_size;
  Watch watch;
  std::optional<Beams> beams;
  struct Traits {
    // A few samples show as grain, because it glints or blurs a long way.
    bool grainy = false;
    bool plump = false;
    // Its pattern is busy, but already averaged over each pixel.
    bool speckled = false;
    // Its edges are in color, and few samples will not do for them.
    bool vivid = false;
  };
  // By actor.
  std::vector<Traits> traits;
  Traits traits_of(uint32_t body) const { return body == Hit::nothing ? Traits{} : traits[body]; }
  bool takes_chances = false;
  Pattern single;
  Pattern edge;
  Pattern more;
  Pattern noisy;
};

}  // namespace throng::render
