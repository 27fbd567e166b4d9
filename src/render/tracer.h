#pragma once

#include <memory>
#include <span>

#include "shape/body.h"
#include "shape/placement.h"

struct RTCDeviceTy;
struct RTCSceneTy;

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

  // Which copy was hit; 0 in a Tracer of one mesh.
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

  bool empty() const { return bits_ == 0; }
  int count() const {
    uint32_t sums = bits_ - (bits_ >> 1U & 0x5555U);
    sums = (sums & 0x3333U) + (sums >> 2U & 0x3333U);
    sums = (sums + (sums >> 4U)) & 0x0f0fU;
    return static_cast<int>((sums + (sums >> 8U)) & 0x1fU);
  }
  bool has(size_t lane) const { return (bits_ >> lane & 1U) != 0; }
  void add(size_t lane, bool wanted = true) { bits_ |= static_cast<uint32_t>(wanted) << lane; }
  Lanes without(Lanes others) const { return Lanes(bits_ & ~others.bits_); }
  Lanes among(Lanes others) const { return Lanes(bits_ & others.bits_); }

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

class Device {
 public:
  Device();
  // The same device, whose tracers are several times quicker to make, and somewhat slower to trace.
  Device in_haste(bool hasty = true) const;
  bool hasty() const { return hasty_; }
  RTCDeviceTy* get() const { return device_.get(); }
  // Throws WorkError if Embree has failed on this thread.
  void check() const;

 private:
  friend class Tracer;
  struct Spares;

  std::shared_ptr<RTCDeviceTy> device_;
  std::shared_ptr<Spares> spares_;
  bool hasty_ = false;
};

// Geometry that rays can be traced against.
class Tracer {
 public:
  struct Copy {
    const Tracer* mesh;
    shape::Placement open;
    shape::Placement close;
  };
  struct Capsule {
    Vec3 from;
    Vec3 to;
    float radius;
  };

  // Nothing at all.
  Tracer() = default;
  // A mesh that deforms from `open` to `close`, or is still if `close` is empty. The sieve must outlive it.
  Tracer(const Device& device, std::span<const shape::Triangle> triangles, std::span<const Vec3> open,
         std::span<const Vec3> close = {}, const shape::Sieve* sieve = nullptr);
  Tracer(const Device& device, std::span<const Copy> copies);
  Tracer(const Device& device, std::span<const Capsule> capsules);
  // Round tubes. A link runs from its node to the next, and is a Hit's `triangle`; `corners.x` is the way along it.
  Tracer(const Device& device, std::span<const uint32_t> links, std::span<const Vec4> open,
         std::span<const Vec4> close);

  bool empty() const { return !scene_; }
  Hit nearest(const Ray& ray) const;
  bool blocked(const Ray& ray) const;
  // For rays that run side by side. Only the chosen lanes are read and written.
  void nearest(const Packet<Ray>& rays, Lanes lanes, Packet<Hit>& hits) const;
  Lanes blocked(const Packet<Ray>& rays, Lanes lanes) const;

 private:
  void begin(const Device& device);
  void commit(const Device& device);

  std::shared_ptr<RTCSceneTy> scene_;
};

}  // namespace throng::render
