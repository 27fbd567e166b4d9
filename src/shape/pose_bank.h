#pragma once

#include "shape/skeleton.h"

// Small swimmers share a bank of poses, one for each step of phase and of bend.
namespace throng::shape::pose_bank {

constexpr int phases = 32;
constexpr int bends_each_way = 15;
constexpr float bend_step = 0.1F;
constexpr size_t size = size_t{phases} * (2 * bends_each_way + 1);

inline size_t slot(Stroke stroke) {
  const int phase = floor_to_int(fraction(stroke.phase) * phases + 0.5F) % phases;
  const int bend = std::clamp(floor_to_int(stroke.bend / bend_step + 0.5F), -bends_each_way, bends_each_way);
  return static_cast<size_t>(bend + bends_each_way) * phases + static_cast<size_t>(phase);
}

inline Stroke stroke(size_t slot) {
  const int bend = static_cast<int>(slot / phases) - bends_each_way;
  return {static_cast<float>(slot % phases) / phases, static_cast<float>(bend) * bend_step};
}

}  // namespace throng::shape::pose_bank
