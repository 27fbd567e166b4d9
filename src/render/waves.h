#pragma once

#include <array>
#include <vector>

#include "base/random.h"

namespace throng::render {

// A patch of the water's surface that repeats, at one moment: its slopes, and the net of light that it focuses.
class Waves {
 public:
  struct Shape {
    // Metres across the patch.
    float span;
    // Of real time.
    float tempo;
    // How far it bends the light, in shares of the patch, and how many rounds of blur soften the net.
    float focus;
    int blur;
  };

  Waves() = default;
  Waves(const Shape& shape, Key key, double time);
  // Two at once, with that seed and the next.
  static std::array<Waves, 2> pair(const std::array<Shape, 2>& shapes, uint64_t seed, double time);

  static constexpr unsigned side = 256;
  // A row or a column more than that repeats the first.
  static constexpr unsigned stride = side + 1;

  float texels_per_metre() const { return texels_per_metre_; }
  // Each part has a root mean square of one.
  const Vec2* slopes() const { return slopes_.data(); }
  // With a mean of one.
  const float* light() const { return light_.data(); }

 private:
  void sum_waves(const Shape& shape, Key key, double time);
  void focus_light(const Shape& shape);

  float texels_per_metre_ = 0;
  std::vector<Vec2> slopes_;
  std::vector<float> light_;
};

}  // namespace throng::render
