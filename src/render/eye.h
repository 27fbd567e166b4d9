#pragma once

#include "render/tally.h"
#include "render/view.h"

namespace throng::render {

// All that one frame's picture is made from.
struct Sitting {
  const Device& device;
  const stage::Snapshot& snapshot;
  const Cast& cast;
  const Settings& settings;
  Quality quality;
  Effort effort;
  Acuity acuity;
  // That of the layout's largest pixel.
  Acuity coarsest;
  const Tally& tally;

  // The most that any body gives off.
  float glow() const {
    float most = 0;
    for (const stage::Batch& batch : snapshot.batches) most = std::max(most, batch.material.glow);
    return most;
  }
};

// The first thing along a line of sight that is more solid than not.
struct Sighting {
  static constexpr float depth_of_nothing = 1e10F;

  Hit hit;
  float depth;
  Vec3 point;
  Vec3 normal;
};

// A frame, lit and ready to be looked at. A pixel's value does not depend on which others are rendered with it.
class Eye {
 public:
  virtual ~Eye() = default;

  virtual Int2 tile_size() const = 0;
  // Returns the tile's pixels, row by row, and then the tally's passes.
  virtual std::vector<Vec4> render(const View& view, const Rect& tile) const = 0;
  virtual Packet<Sighting> find(const Packet<Ray>& sights, Lanes lanes) const = 0;
};

// In the best instruction set that there is. It keeps a reference to the sitting.
std::unique_ptr<const Eye> open_eye(const Sitting& sitting);

}  // namespace throng::render
