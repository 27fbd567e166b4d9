#include "render/waves.h"

#include "render/sampling.h"

namespace throng::render {

Waves::Waves(const Shape& shape, Key key, double time) : texels_per_metre_(side / shape.span) {
  sum_waves(shape, key, time);
  focus_light(shape);
}

void Waves::sum_waves(const Shape& shape, Key key, double time) {
  constexpr int count = 28;
  constexpr double gravity = 9.81;
  slopes_.assign(size_t{side} * side, Vec2(0));
  for (int wave = 0; wave < count; ++wave) {
    // A whole number of crests each way makes the patch repeat.
    const Vec2 even = lattice_point(wave, count);
    const Int2 crests(glm::round(on_circle(even.y) * glm::mix(4.0F, 14.0F, even.x)));
    const double wavenumber = 2 * pi * glm::length(Vec2(crests)) / shape.span;
    const double turns = key.with(wave).uniform() - std::sqrt(gravity * wavenumber) * shape.tempo * time / (2 * pi);
    const auto phase = static_cast<float>(turns - std::floor(turns));
    const Vec2 steepness = glm::normalize(Vec2(crests)) * (2 / std::sqrt(float{count}));
    std::array<Vec2, side> profile{};
    for (unsigned step = 0; step < side; ++step)
      profile[step] = steepness * on_circle(static_cast<float>(step) / side + phase).x;
    for (unsigned y = 0; y < side; ++y)
      for (unsigned x = 0; x < side; ++x) slopes_[y * side + x] += profile[(x * crests.x + y * crests.y) % side];
  }
}

void Waves::focus_light(const Shape& shape) {
  // Two rays each way for a texel, each landing where its slope sends it.
  light_.assign(size_t{side} * side, 0);
  for (unsigned y = 0; y < 2 * side; ++y) {
    for (unsigned x = 0; x < 2 * side; ++x) {
      const Vec2 texel = Vec2(x, y) * 0.5F;
      const Spot lands = spot(texel + slope(texel / texels_per_metre_) * (shape.focus * side));
      for (size_t corner = 0; corner < 4; ++corner) light_[lands.texels[corner]] += 0.25F * lands.weights[corner];
    }
  }
  // Each pass blurs along the rows and swaps rows with columns.
  std::vector<float> turned(light_.size());
  for (int pass = 0; pass < 2 * shape.blur; ++pass) {
    for (unsigned y = 0; y < side; ++y) {
      const float* row = &light_[size_t{y} * side];
      for (unsigned x = 0; x < side; ++x)
        turned[x * side + y] = (row[(x - 1) % side] + row[x] + row[(x + 1) % side]) / 3;
    }
    light_.swap(turned);
  }
}

}  // namespace throng::render
