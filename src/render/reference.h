#pragma once

#include "render/path.h"
#include "render/tally.h"
#include "render/view.h"

namespace throng::render {

// The truth that draft and final are measured against: the same number of paths for every pixel, and no probes.
struct Reference {
  static constexpr Int2 tile_size{32, 8};

  PathTracer paths;
  Settings settings;
  const Tally& tally;

  // Returns the tile's pixels, row by row, and then the tally's passes.
  std::vector<Vec4> render(const View& view, const Rect& tile) const;
};

}  // namespace throng::render
