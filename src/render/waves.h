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

  Waves(const Shape& shape, Key key, double time);

  // Each part has a root mean square of one.
  Vec2 slope(Vec2 point) const { return read(slopes_, point); }
  // With a mean of one.
  float light(Vec2 point) const { return read(light_, point); }

 private:
  static constexpr unsigned side = 256;

  struct Spot {
    std::array<unsigned, 4> texels;
    std::array<float, 4> weights;
  };

  static Spot spot(Vec2 texel) {
    const Int2 corner(floor_to_int(texel.x), floor_to_int(texel.y));
    const Vec2 share = texel - Vec2(corner);
    const auto at = [&](int x, int y) {
      return static_cast<unsigned>(corner.y + y) % side * side + static_cast<unsigned>(corner.x + x) % side;
    };
    return {{at(0, 0), at(1, 0), at(0, 1), at(1, 1)},
            {(1 - share.x) * (1 - share.y), share.x * (1 - share.y), (1 - share.x) * share.y, share.x * share.y}};
  }

  template <typename T>
  T read(const std::vector<T>& texels, Vec2 point) const {
    const Spot at = spot(point * texels_per_metre_);
    return texels[at.texels[0]] * at.weights[0] + texels[at.texels[1]] * at.weights[1] +
           texels[at.texels[2]] * at.weights[2] + texels[at.texels[3]] * at.weights[3];
  }

  void sum_waves(const Shape& shape, Key key, double time);
  void focus_light(const Shape& shape);

  float texels_per_metre_;
  std::vector<Vec2> slopes_;
  std::vector<float> light_;
};

}  // namespace throng::render
