#include "stage/grain.h"

#include "base/noise.h"
#include "base/parallel.h"

namespace throng::stage {
namespace {

using shape::Bitmap;
constexpr int side = 512;
constexpr int grains_across = 128;

Vec4 sand_pixel(Int2 pixel) {
  const Vec2 at = (Vec2(pixel) + 0.5F) * (float{grains_across} / side);
  Vec2 offset(9);
  uint32_t chosen = 0;
  for (int near = 0; near < 9; ++near) {
    const Int2 cell = Int2(at) + Int2(near % 3 - 1, near / 3 - 1);
    const uint32_t bits = scramble(
        static_cast<uint32_t>((cell.x & (grains_across - 1)) + grains_across * (cell.y & (grains_across - 1)) + 1));
    const Vec2 own = at - Vec2(cell) - Vec2(bits & 255U, bits >> 8U & 255U) / 255.0F;
    if (glm::dot(own, own) > glm::dot(offset, offset)) continue;
    offset = own;
    chosen = bits;
  }
  const float clump = noise(Vec3(at / 16.0F, 0.5F), 1, grains_across / 16);
  const float dark = smoothstep(0.86F, 1, unit_float(scramble(chosen)) + 0.05F * clump);
  return {0.44F + 0.2F * unit_float(chosen) - 0.16F * glm::dot(offset, offset) + 0.03F * clump, dark,
          0.5F + 0.45F * offset.x, 0.5F - 0.45F * offset.y};
}

Bitmap stone_map() {
  std::vector<Vec3> layers(size_t{side} * side);
  parallel_for(side, [&](size_t y) {
    for (size_t x = 0; x < side; ++x) {
      Vec3 sums(0);
      float weight = 1;
      for (uint32_t period = 4; period <= 128; period *= 2, weight *= 0.62F) {
        const float value = noise(Vec3(Vec2(x, y) * (static_cast<float>(period) / side), 0.5F), period, period);
        sums += Vec3(weight * (std::abs(value) - 0.25F), std::sqrt(weight) * value, weight * value);
      }
      layers[y * side + x] = sums;
    }
  });
  const auto at = [&](int x, int y) { return layers[static_cast<size_t>(y & (side - 1)) * side + (x & (side - 1))]; };
  return {Int2(side), Bitmap::Holds::data, true, [&](Int2 pixel) {
            const auto [x, y] = std::pair(pixel.x, pixel.y);
            const Vec3 here = at(x, y);
            return Vec4(0.5F + 0.2F * here.x + 0.09F * here.y, 0.5F + 0.55F * here.z,
                        0.5F + 1.6F * (at(x - 1, y).x - at(x + 1, y).x),
                        0.5F + 1.6F * (at(x, y + 1).x - at(x, y - 1).x));
          }};
}

}  // namespace

void Grain::describe(config::Table& table) {
  table.add("grain", size, "Width of its finest grains").range(1e-5, 100).unit("m");
  table.add("bump", bump, "How rough it looks").range(0, 4).cueable();
  table.add("moss", moss, "How much of its top is overgrown").range(0, 1).cueable();
  table.color("moss_color", moss_color, "Of that").cueable();
}

const Bitmap& Grain::map() const {
  if (kind == Kind::stone) {
    static const Bitmap stone = stone_map();
    return stone;
  }
  static const Bitmap sand(Int2(side), Bitmap::Holds::data, true, sand_pixel);
  return sand;
}

float Grain::span() const { return size * grains_across; }

}  // namespace throng::stage
