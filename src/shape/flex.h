#pragma once

#include "shape/skeleton.h"

namespace throng::shape {

// One moment of a generated clip.
struct Flex {
  // Of the wave, as in a Stroke and a Gesture.
  float phase = 0;
  float vigor = 0;
  // Radians toward +X at each joint, from the way that the middle one points.
  std::array<float, spine_joints> angles{};
  // As in a Posture.
  Vec2 fins{0};

  // The middle of the spine stays at the origin.
  Posture::Curve curve() const;
};

Flex blend(const Flex& a, const Flex& b, float share);

// How a species turns.
struct Turning {
  float sharp_time = 0.7F;
  float shallow_time = 0.55F;
  float bend = 100;
  // Shares of a sharp turn's clip.
  float stop = 0.05F;
  float turned = 0.6F;
  float go = 0.7F;

  void describe(config::Table& table);
  // The share of a turn that the body has made by a share of its clip, at a place from 0 at the nose to 1 at the tail.
  float progress(float share, float along = 0.5F) const;
};

constexpr float beats_in(Clip clip) { return clip == Clip::fast ? 2 : clip == Clip::slow ? 1 : 0.6F; }

// `angle` is the radians that a turn takes the fish through.
Flex flex_at(Clip clip, float share, float angle, const Turning& turning);

}  // namespace throng::shape
