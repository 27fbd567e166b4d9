#pragma once

#include "render/light.h"

namespace throng::render {

// The lamps' rays in a tank, summed along the first leg of a line of sight. Bodies cast no shadows in them.
class Beams {
 public:
  static constexpr size_t steps = 48;
  // The sum up to each step.
  using Profile = std::array<Rgb, steps + 1>;

  explicit Beams(const Light& light)
      : light_(light), water_(light.glass()->water()), step_(glm::length(water_.size()) / steps) {}

  Profile profile(const Ray& sight) const {
    const Ray ray = light_.entered(sight);
    Profile sums{};
    if (!water_.contains(ray.origin)) return sums;
    // A step past the end, since the pixels round a node reach further than it does.
    const float end = water_.span(ray.origin, inverse_of(ray.direction)).y + step_;
    Rgb light(0);
    for (size_t step = 0; step < steps; ++step) {
      const float distance = (static_cast<float>(step) + 0.5F) * step_;
      if (distance < end) light = light_.beams(ray.at(distance)) * step_;
      sums[step + 1] = sums[step] + light;
    }
    return sums;
  }

  float place(float depth) const { return std::min(depth / step_, steps - 0.001F); }
  static Rgb at(const Profile& sums, float place) {
    const auto step = static_cast<size_t>(place);
    return glm::mix(sums[step], sums[step + 1], place - static_cast<float>(step));
  }

 private:
  const Light& light_;
  Box water_;
  float step_;
};

}  // namespace throng::render
