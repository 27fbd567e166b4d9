#pragma once

#include "render/cast.h"

namespace throng::render {

// Where one sample a pixel cannot be trusted even if its neighbors agree: on bodies thin enough
// to slip between samples, and on those that blur. Each is wrapped in a capsule, wide enough
// that one ray finds it for a whole block of pixels.
class Watch {
 public:
  static constexpr int block = 4;

  Watch(const Device& device, const Cast& cast, const Acuity& acuity, const Acuity& coarsest, const Effort& effort);

  // For rays through the middles of blocks: the distance beyond which a watched body may lie.
  Packet<float> distances(const Packet<Ray>& rays, Lanes lanes) const;

 private:
  Tracer capsules_;
  bool eye_inside_ = false;
};

}  // namespace throng::render
