#include "render/waves.h"

#include "base/parallel.h"
#include "render/sampling.h"

namespace throng::render {
namespace {

template <typename T>
std::vector<T> with_rim(const std::vector<T>& texels) {
  std::vector<T> all;
  all.reserve(size_t{Waves::stride} * Waves::stride);
  for (size_t y = 0; y < Waves::stride; ++y) {
    const T* row = &texels[y % Waves::side * Waves::side];
    all.insert(all.end(), row, row + Waves::side);
    all.push_back(*row);
  }
  return all;
}

}  // namespace

Waves::Waves(const Shape& shape, Key key, double time) : texels_per_metre_(side / shape.span) {
  sum_waves(shape, key, time);
  focus_light(shape);
  slopes_ = with_rim(slopes_);
  light_ = with_rim(light_);
}

std::array<Waves, 2> Waves::pair(const std::array<Shape, 2>& shapes, uint64_t seed, double time) {
  std::array<Waves, 2> both;
  parallel_for(both.size(), [&](size_t index) { both[index] = Waves(shapes[index], Key(seed + index), time); });
  return both;
}

void Waves::sum_waves(const Shape& shape, Key key, double time) {
  constexpr int count = 28;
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
  const float reach = shape.focus * side;
  for (unsigned y = 0; y < 2 * side; ++y) {
    const Vec2* upper = &slopes_[size_t{y / 2} * side];
    const Vec2* lower = &slopes_[size_t{(y + 1) / 2 % side} * side];
    // The whole row is aimed first, so that the processor need not wait for each ray before it adds it.
    std::array<Vec2, size_t{2} * side> landings{};
    for (unsigned x = 0; x < side; ++x) {
      const Vec2 here = upper[x] + lower[x];
      const Vec2 next = upper[(x + 1) % side] + lower[(x + 1) % side];
      const Vec2 texel(static_cast<float>(x + side), 0.5F * static_cast<float>(y) + side);
      landings[size_t{2} * x] = texel + here * (0.5F * reach);
      landings[size_t{2} * x + 1] = texel + Vec2(0.5F, 0) + (here + next) * (0.25F * reach);
    }
    for (const Vec2 landing : landings) {
      const glm::uvec2 corner = Int2(landing);
      const Vec2 share = landing - Vec2(Int2(landing));
      const float below = 0.25F * share.y;
      const auto add = [&](unsigned row, float light) {
        float* texels = &light_[size_t{row % side} * side];
        texels[corner.x % side] += light - light * share.x;
        texels[(corner.x + 1) % side] += light * share.x;
      };
      add(corner.y, 0.25F - below);
      add(corner.y + 1, below);
    }
  }
  std::vector<float> across(light_.size());
  for (int pass = 0; pass < shape.blur; ++pass) {
    for (size_t y = 0; y < side; ++y) {
      const float* row = &light_[y * side];
      for (size_t x = 0; x < side; ++x) across[y * side + x] = row[(x - 1) % side] + row[x] + row[(x + 1) % side];
    }
    for (size_t y = 0; y < side; ++y)
      for (size_t x = 0; x < side; ++x)
        light_[y * side + x] =
            (across[(y - 1) % side * side + x] + across[y * side + x] + across[(y + 1) % side * side + x]) / 9;
  }
}

}  // namespace throng::render
