#pragma once

#include <cstdint>
#include <string_view>

#include "base/exact.h"
#include "base/math.h"

namespace throng {

// The multipliers of Chris Wellons's public-domain "lowbias32" hash.
constexpr uint32_t scramble_first = 0x7feb352dU;
constexpr uint32_t scramble_second = 0x846ca68bU;

constexpr uint32_t scramble(uint32_t bits) {
  bits = (bits ^ (bits >> 16U)) * scramble_first;
  bits = (bits ^ (bits >> 15U)) * scramble_second;
  return bits ^ (bits >> 16U);
}

// In [0, 1).
constexpr float unit_float(uint32_t bits) { return static_cast<float>(bits >> 8U) * 0x1p-24F; }

// A random number is named, not drawn: Key(seed).with("pilchard").with("start").with(id).uniform()
// is the same whatever else has been asked for, in whatever order and on whatever thread.
class Key {
 public:
  constexpr explicit Key(uint64_t seed) : state_(mix(seed)) {}

  constexpr Key with(uint64_t number) const { return Key(state_ ^ mix(number + 1)); }
  constexpr Key with(std::string_view word) const {
    Key key = with(word.size());
    for (const char letter : word) key = key.with(static_cast<unsigned char>(letter));
    return key;
  }

  constexpr uint32_t bits() const { return static_cast<uint32_t>(state_ >> 32U); }
  constexpr float uniform() const { return unit_float(bits()); }
  constexpr float between(float low, float high) const { return low + (high - low) * uniform(); }
  Vec3 in_cube() const { return {with(0).uniform(), with(1).uniform(), with(2).uniform()}; }
  Vec2 on_circle() const { return exact::circle(2 * pi * uniform()); }
  Vec3 on_sphere() const {
    const float y = with(0).between(-1, 1);
    const Vec2 around = with(1).on_circle() * std::sqrt(1 - y * y);
    return {around.x, y, around.y};
  }

 private:
  // SplitMix64's output function.
  static constexpr uint64_t mix(uint64_t bits) {
    bits += 0x9e3779b97f4a7c15ULL;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebULL;
    return bits ^ (bits >> 31U);
  }

  uint64_t state_;
};

}  // namespace throng
