#pragma once

#include "base/random.h"

namespace throng::render {

inline Vec2 on_circle(float turns) { return {std::cos(2 * pi * turns), std::sin(2 * pi * turns)}; }

// Each of these takes a point that is even over the unit square.
inline Vec3 on_sphere(Vec2 even) {
  const float y = 1 - 2 * even.x;
  const Vec2 around = on_circle(even.y) * std::sqrt(std::max(0.0F, 1 - y * y));
  return {around.x, y, around.y};
}

// About +Z, at the given cosine from it.
inline Vec3 on_cone(float cosine, float turns) {
  return {on_circle(turns) * std::sqrt(std::max(0.0F, 1 - cosine * cosine)), cosine};
}

inline Vec3 cosine_weighted(Vec2 even) { return on_cone(std::sqrt(1 - even.x), even.y); }

inline Vec2 in_unit_disc(Vec2 even) { return on_circle(even.y) * std::sqrt(even.x); }

// A Fibonacci lattice: `count` points that cover the unit square evenly.
inline Vec2 lattice_point(int index, int count) {
  return {(static_cast<float>(index) + 0.5F) / static_cast<float>(count),
          unit_float(static_cast<uint32_t>(index) * 0x9e3779b9U + 0x40000000U)};
}

constexpr uint32_t reverse_bits(uint32_t bits) {
  bits = (bits & 0x55555555U) << 1U | (bits >> 1U & 0x55555555U);
  bits = (bits & 0x33333333U) << 2U | (bits >> 2U & 0x33333333U);
  bits = (bits & 0x0f0f0f0fU) << 4U | (bits >> 4U & 0x0f0f0f0fU);
  return __builtin_bswap32(bits);
}

// The random numbers of one path. Over the paths that share a key, each draw is evenly spread: it is Sobol's
// first two dimensions, shuffled and Owen-scrambled afresh (Burley, 2020).
class Sampler {
 public:
  Sampler(uint32_t key, uint32_t path) : key_(key), path_(path) {}

  // With which another would go on from here.
  uint32_t key() const { return key_; }

  Vec2 next() {
    key_ = scramble(key_ + 0x9e3779b9U);
    const uint32_t index = reverse_bits(permute(reverse_bits(path_), key_));
    // The second dimension's matrix is Pascal's triangle modulo two, which factors into five steps.
    uint32_t second = index;
    second ^= second >> 16U;
    second ^= (second & 0xff00ff00U) >> 8U;
    second ^= (second & 0xf0f0f0f0U) >> 4U;
    second ^= (second & 0xccccccccU) >> 2U;
    second ^= (second & 0xaaaaaaaaU) >> 1U;
    return {unit_float(reverse_bits(permute(index, scramble(key_ ^ 1U)))),
            unit_float(reverse_bits(permute(second, scramble(key_ ^ 2U))))};
  }

 private:
  // Each bit depends only on those below it. The multipliers are Laine and Karras's.
  static constexpr uint32_t permute(uint32_t bits, uint32_t seed) {
    bits += seed;
    bits ^= bits * 0x6c50b47cU;
    bits ^= bits * 0xb82f1e52U;
    bits ^= bits * 0xc7afe638U;
    return bits ^ bits * 0x8d22f6e6U;
  }

  uint32_t key_;
  uint32_t path_;
};

}  // namespace throng::render
