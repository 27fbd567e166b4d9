#pragma once

#include "shape/mesh.h"

namespace throng::render {

struct Ray {
  Vec3 origin;
  // From 0 at shutter open to 1 at close.
  float time;
  // A unit vector.
  Vec3 direction;
  float reach = infinity;
  // Whether it stops at all that can be seen. Any other passes where a surface is more than half clear.
  bool sees = false;

  Vec3 at(float distance) const { return origin + direction * distance; }
};

struct Hit {
  static constexpr uint32_t nothing = ~0U;

  // Which copy of a Troupe was hit; 0 from a Tracer.
  uint32_t body = nothing;
  uint32_t triangle = 0;
  // The shares of the triangle's second and third corners.
  Vec2 corners{0};
  // In the body's own axes, of any length, by the triangle's winding.
  Vec3 facet{0};
  float distance = infinity;

  explicit operator bool() const { return body != nothing; }
};

using shape::interpolate;

constexpr size_t packet_size = 16;
template <typename T>
using Packet = std::array<T, packet_size>;

// Some of the places in a Packet. A range-for visits them in rising order.
class Lanes {
 public:
  constexpr Lanes() = default;
  constexpr explicit Lanes(uint32_t bits) : bits_(bits) {}
  static constexpr Lanes first(size_t count) { return Lanes((1U << count) - 1); }

  uint32_t bits() const { return bits_; }
  bool empty() const { return bits_ == 0; }
  explicit operator bool() const { return bits_ != 0; }
  int count() const { return __builtin_popcount(bits_); }
  bool has(size_t lane) const { return (bits_ >> lane & 1U) != 0; }
  void add(size_t lane, bool wanted = true) { bits_ |= static_cast<uint32_t>(wanted) << lane; }
  Lanes without(Lanes others) const { return Lanes(bits_ & ~others.bits_); }
  Lanes operator&(Lanes others) const { return Lanes(bits_ & others.bits_); }
  Lanes operator|(Lanes others) const { return Lanes(bits_ | others.bits_); }
  Lanes operator~() const { return first(packet_size).without(*this); }

  Lanes begin() const { return *this; }
  static Lanes end() { return {}; }
  size_t operator*() const { return static_cast<size_t>(__builtin_ctz(bits_)); }
  void operator++() { bits_ &= bits_ - 1; }
  bool operator==(const Lanes&) const = default;

 private:
  uint32_t bits_ = 0;
};

// Calls visit(cells, lanes) on the four by four blocks of an area.
template <typename Visit>
void for_each_block(const Rect& area, const Visit& visit) {
  for (int y = area.origin.y; y < area.end().y; y += 4) {
    for (int x = area.origin.x; x < area.end().x; x += 4) {
      Packet<Int2> cells;
      Lanes lanes;
      for (size_t lane = 0; lane < packet_size; ++lane) {
        cells[lane] = Int2(x, y) + Int2(lane % 4, lane / 4);
        lanes.add(lane, area.contains(cells[lane]));
      }
      visit(cells, lanes);
    }
  }
}

}  // namespace throng::render
