#pragma once

#include <array>
#include <bit>

#include "base/color.h"

// What the sea and a tank have in common.
namespace throng::render {

// e to each power, to five figures: several times quicker than three calls of std::exp.
inline Rgb exponential(Vec3 powers) {
  const std::array given{powers.x, powers.y, powers.z, 0.0F};
  std::array<float, 4> result{};
#pragma omp simd
  for (size_t lane = 0; lane < 4; ++lane) {
    const float doublings = std::min(std::max(given[lane] * std::numbers::log2e_v<float>, -100.0F), 100.0F);
    const int biased = static_cast<int>(doublings + 127.5F);
    const float x = (doublings - static_cast<float>(biased - 127)) * std::numbers::ln2_v<float>;
    result[lane] = std::bit_cast<float>(biased << 23) * (1 + x * (1 + x * (0.5F + x * (0.16767F + x * 0.041667F))));
  }
  return {result[0], result[1], result[2]};
}

// What the water does to light on its way along a ray.
struct Veil {
  Rgb kept{1};
  Rgb added{0};

  Rgb over(Rgb behind) const { return added + kept * behind; }
  Veil then(const Veil& further) const { return {kept * further.kept, over(further.added)}; }
};

constexpr float refractive_index = 1.333F;

// The share of unpolarized light that water's surface reflects, from the cosines on its two sides.
inline float reflectance(float in_air, float in_water) {
  const float across = (in_air - refractive_index * in_water) / (in_air + refractive_index * in_water);
  const float along = (refractive_index * in_air - in_water) / (refractive_index * in_air + in_water);
  return 0.5F * (across * across + along * along);
}

struct Parting {
  Vec3 mirrored;
  Vec3 bent;
  // The share that is mirrored. It is exactly one if none gets through.
  float mirror;
};

// `onward` is the surface's normal, on the side that the ray is going to.
inline Parting meet_water(Vec3 direction, Vec3 onward, bool from_air) {
  const float before = std::max(0.0F, glm::dot(direction, onward));
  const Vec3 mirrored = direction - 2 * before * onward;
  const float ratio = from_air ? 1 / refractive_index : refractive_index;
  const float squared = 1 - square(ratio) * (1 - square(before));
  if (squared <= 0) return {mirrored, onward, 1};
  const float after = std::sqrt(squared);
  return {mirrored, ratio * direction + (after - ratio * before) * onward,
          from_air ? reflectance(before, after) : reflectance(after, before)};
}

}  // namespace throng::render
