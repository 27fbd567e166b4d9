#include "shape/texture.h"

#include <array>
#include <bit>
#include <cstring>

#include "base/parallel.h"

namespace throng::shape {
namespace {

// A texel as a plain row of numbers, which the compiler turns into vector arithmetic.
struct Sum {
  std::array<float, sizeof(Texel) / sizeof(float)> values{};

  void add(const Texel& texel, float weight) {
    const auto row = std::bit_cast<decltype(values)>(texel);
#pragma omp simd
    for (size_t index = 0; index < values.size(); ++index) values[index] += row[index] * weight;
  }
  Texel texel() const { return std::bit_cast<Texel>(values); }
};

}  // namespace

Texture::Texture(Int2 size, float span, const std::function<Texel(Vec2)>& paint)
    : texels_per_metre_(static_cast<float>(size.x) / span) {
  const auto add_level = [&](Int2 level_size, const std::function<Texel(Int2)>& texel_at) {
    const Rect area{{0, 0}, level_size};
    Level level{level_size, std::vector<Texel>(area.area())};
    parallel_for(level_size.y, [&](size_t y) {
      for (int x = 0; x < level_size.x; ++x) level.texels[area.index({x, y})] = texel_at({x, y});
    });
    levels_.push_back(std::move(level));
  };
  add_level(size, [&](Int2 texel) { return paint((Vec2(texel) + 0.5F) / Vec2(size)); });
  for (; std::min(size.x, size.y) > 2; size /= 2) {
    add_level(size / 2, [&](Int2 texel) {
      Sum sum;
      for (int corner = 0; corner < 4; ++corner)
        sum.add(levels_.back().texels[Rect{{0, 0}, size}.index(2 * texel + Int2(corner % 2, corner / 2))], 0.25F);
      return sum.texel();
    });
  }
}

bool Texture::sheer() const {
  const std::vector<Texel>& coarsest = levels_.back().texels;
  return std::ranges::any_of(coarsest, [](const Texel& texel) { return texel.clear > 0; });
}

float Texture::thinning(const std::array<Vec2, 3>& uvs, float area) const {
  const Vec2 one = (uvs[1] - uvs[0]) * Vec2(levels_[0].size);
  const Vec2 other = (uvs[2] - uvs[0]) * Vec2(levels_[0].size);
  const float texels = 0.5F * std::abs(one.x * other.y - one.y * other.x);
  return std::min(1.0F, std::sqrt(texels / (area + 1e-20F)) / texels_per_metre_);
}

Texel Texture::at(Vec2 uv, float footprint) const {
  const float detail = level_for(footprint * texels_per_metre_, levels_.size());
  const auto finer = static_cast<size_t>(detail);
  const float coarse_share = detail - static_cast<float>(finer);

  Sum sum;
  const auto add = [&](const Level& level, float weight) {
    const Vec2 at = glm::clamp(uv * Vec2(level.size) - 0.5F, Vec2(0), Vec2(level.size) - 1.001F);
    const Int2 corner(at);
    const Vec2 share = at - Vec2(corner);
    const Texel* row = &level.texels[Rect{{0, 0}, level.size}.index(corner)];
    sum.add(row[0], weight * (1 - share.x) * (1 - share.y));
    sum.add(row[1], weight * share.x * (1 - share.y));
    sum.add(row[level.size.x], weight * (1 - share.x) * share.y);
    sum.add(row[level.size.x + 1], weight * share.x * share.y);
  };
  add(levels_[finer], 1 - coarse_share);
  if (coarse_share > 0) add(levels_[finer + 1], coarse_share);
  return sum.texel();
}

}  // namespace throng::shape
