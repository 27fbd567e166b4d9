#include "render/glow.h"

#include <numeric>

#include "render/tasks.h"

namespace throng::render {
namespace {

constexpr float unit = 0x1p28F;
constexpr float brightest = 1e6F;

}  // namespace

GlowGrid::GlowGrid(float radius, const Rect& wanted) {
  radius = std::min(radius, 512.0F);
  while (radius >= static_cast<float>(12 << shift_)) ++shift_;
  radius_ = std::max(radius / static_cast<float>(1 << shift_), 0.1F);
  taps_ = static_cast<int>(radius_) + 1;
  const Int2 first = wanted.origin >> shift_;
  cells_ = Rect{first, ((wanted.end() - 1) >> shift_) + 1 - first}.grown(taps_ + 1);
  sums_ = decltype(sums_)(cells_.area());
}

void GlowGrid::add(const Rect& tile, std::span<const Vec4> colors) {
  using Sum = glm::vec<4, int64_t>;
  const Int2 first = tile.origin >> shift_;
  const Rect touched{first, ((tile.end() - 1) >> shift_) + 1 - first};
  std::vector<Sum> local(touched.area());
  for (int y = tile.origin.y; y < tile.end().y; ++y)
    for (int x = tile.origin.x; x < tile.end().x; ++x)
      local[touched.index(Int2(x, y) >> shift_)] += Sum(glm::min(colors[tile.index({x, y})], brightest) * unit);
  for (int y = touched.origin.y; y < touched.end().y; ++y)
    for (int x = touched.origin.x; x < touched.end().x; ++x)
      for (int channel = 0; channel < 4; ++channel)
        sums_[cells_.index({x, y})][channel] += local[touched.index({x, y})][channel];
}

// Cells within `taps_` of the rim are left empty; nothing reads them.
std::vector<Vec4> GlowGrid::blurred(const std::vector<Vec4>& cells, float deviation) const {
  std::vector<float> weights;
  for (int tap = -taps_; tap <= taps_; ++tap)
    weights.push_back(std::exp(-0.5F * square(static_cast<float>(tap) / deviation)));
  const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
  const auto pass = [&](const std::vector<Vec4>& from, size_t stride) {
    std::vector<Vec4> to(from.size());
    const size_t lead = taps_ * stride;
    run_chunks(from.size() - 2 * lead, 4096, [&](size_t begin, size_t end) {
      for (size_t tap = 0; tap < weights.size(); ++tap)
        for (size_t cell = begin; cell < end; ++cell)
          to[cell + lead] += from[cell + tap * stride] * (weights[tap] / total);
    });
    return to;
  };
  return pass(pass(cells, 1), cells_.size.x);
}

void GlowGrid::spread() {
  std::vector<Vec4> means(sums_.size());
  const float share = 1 / (unit * static_cast<float>(1 << 2 * shift_));
  for (size_t cell = 0; cell < means.size(); ++cell)
    for (int channel = 0; channel < 4; ++channel)
      means[cell][channel] = static_cast<float>(sums_[cell][channel]) * share;
  // A tight core and a wide skirt, as a lens gives.
  glow_ = blurred(means, radius_ / 8);
  const std::vector<Vec4> skirt = blurred(means, radius_ / 2.8F);
  for (size_t cell = 0; cell < glow_.size(); ++cell) glow_[cell] = 0.45F * glow_[cell] + 0.55F * skirt[cell];
}

Vec4 GlowGrid::at(Int2 pixel) const {
  // In halves of a pixel, from the center of the cell at the origin.
  const Int2 halves = 2 * pixel + 1 - (1 << shift_);
  const Vec2 share = Vec2(halves & ((2 << shift_) - 1)) / static_cast<float>(2 << shift_);
  const Vec4* upper = &glow_[cells_.index(halves >> (shift_ + 1))];
  const Vec4* lower = upper + cells_.size.x;
  return glm::mix(glm::mix(upper[0], upper[1], share.x), glm::mix(lower[0], lower[1], share.x), share.y);
}

}  // namespace throng::render
