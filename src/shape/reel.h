#pragma once

#include <vector>

#include "shape/placement.h"

namespace throng::shape {

// One of a model's clips, as its joints' moves from the rest pose at even moments. Both ends are among them.
struct Reel {
  size_t joints = 0;
  // By moment, and then by joint.
  std::vector<Affine> poses;

  std::vector<Affine> at(float share) const {
    const size_t moments = poses.size() / joints;
    const float place = saturate(share) * static_cast<float>(moments - 1);
    const size_t first = std::min(static_cast<size_t>(place), moments - 2);
    const float later = place - static_cast<float>(first);
    std::vector<Affine> pose;
    for (size_t index = first * joints; index < (first + 1) * joints; ++index)
      pose.push_back({poses[index].turn * (1 - later) + poses[index + joints].turn * later,
                      glm::mix(poses[index].move, poses[index + joints].move, later)});
    return pose;
  }
};

}  // namespace throng::shape
