#pragma once

#include <bitset>
#include <memory>
#include <span>

#include "shape/mesh.h"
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

constexpr size_t packet_size = 16;
template <typename T>
using Packet = std::array<T, packet_size>;
using Lanes = std::bitset<packet_size>;

inline Lanes first_lanes(size_t count) { return {(1U << count) - 1}; }

class Device {
 public:
  Device();
  RTCDeviceTy* get() const { return device_.get(); }
  // Throws WorkError if Embree has failed on this thread.
  void check() const;

 private:
  std::shared_ptr<RTCDeviceTy> device_;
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
  // A mesh that deforms from `open` to `close`, or is still if `close` is empty.
  Tracer(const Device& device, std::span<const shape::Triangle> triangles, std::span<const Vec3> open,
         std::span<const Vec3> close = {});
  Tracer(const Device& device, std::span<const Copy> copies);
  Tracer(const Device& device, std::span<const Capsule> capsules);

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
