#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <limits>
#include <numbers>

// glm 1.0 negates by subtracting from zero, which leaves a zero's sign as it is, and older versions do not. These take
// the place of both, so that a take has the same bits with either.
namespace glm {
constexpr vec2 operator-(const vec2& v) { return {-v.x, -v.y}; }
constexpr vec3 operator-(const vec3& v) { return {-v.x, -v.y, -v.z}; }
constexpr vec4 operator-(const vec4& v) { return {-v.x, -v.y, -v.z, -v.w}; }
}  // namespace glm

namespace throng {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Int2 = glm::ivec2;
using Int3 = glm::ivec3;
using Mat3 = glm::mat3;

constexpr float pi = std::numbers::pi_v<float>;
constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr Vec3 world_up{0, 1, 0};
constexpr float gravity = 9.81F;

constexpr float radians(float degrees) { return degrees * (pi / 180); }
constexpr float share_of(int index, int count) { return static_cast<float>(index) / static_cast<float>(count); }
constexpr float square(float value) { return value * value; }
constexpr float saturate(float value) { return std::min(std::max(value, 0.0F), 1.0F); }
constexpr float smoothstep(float from, float to, float value) {
  const float t = saturate((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

// std::floor is slow on the x86 baseline. The value must fit an int.
constexpr int floor_to_int(float value) {
  const int truncated = static_cast<int>(value);
  return truncated - static_cast<int>(value < static_cast<float>(truncated));
}
constexpr float fraction(float value) { return value - static_cast<float>(floor_to_int(value)); }

template <typename Integer>
constexpr Integer divide_up(Integer value, Integer divisor) {
  return (value + divisor - 1) / divisor;
}

inline float largest(Vec3 v) { return std::max(std::max(v.x, v.y), v.z); }
inline float smallest(Vec3 v) { return std::min(std::min(v.x, v.y), v.z); }
inline float middle_of(Vec3 v) { return std::max(std::min(v.x, v.y), std::min(std::max(v.x, v.y), v.z)); }
inline int largest_axis(Vec3 v) {
  if (v.x >= v.y && v.x >= v.z) return 0;
  return v.y >= v.z ? 1 : 2;
}
inline float length_squared(Vec3 v) { return glm::dot(v, v); }

inline Vec3 normalize_or(Vec3 v, Vec3 fallback) {
  const float squared = length_squared(v);
  return squared > 1e-36F ? v / std::sqrt(squared) : fallback;
}

// One over each part, but never infinite.
inline Vec3 inverse_of(Vec3 direction) {
  const auto inverse = [](float part) { return 1 / std::copysign(std::max(std::abs(part), 1e-20F), part); };
  return {inverse(direction.x), inverse(direction.y), inverse(direction.z)};
}

inline Vec3 nearest_on_segment(Vec3 from, Vec3 to, Vec3 point) {
  return from + (to - from) * saturate(glm::dot(point - from, to - from) / (length_squared(to - from) + 1e-30F));
}

// From the first segment to the second, where they are nearest: each in turn finds its point nearest to the other's.
inline Vec3 gap_between(Vec3 a, Vec3 a_end, Vec3 b, Vec3 b_end) {
  const Vec3 first = a_end - a;
  const Vec3 second = b_end - b;
  const Vec3 normal = glm::cross(first, second);
  const float squared = length_squared(normal);
  const float along = squared > 1e-12F ? saturate(glm::dot(glm::cross(b - a, second), normal) / squared) : 0;
  const Vec3 on_second = nearest_on_segment(b, b_end, a + first * along);
  return on_second - nearest_on_segment(a, a_end, on_second);
}

// The cubic with these values and slopes at 0 and 1.
template <typename T>
T hermite(T from, T from_slope, T to, T to_slope, float t) {
  return from + (to - from) * smoothstep(0, 1, t) + (from_slope * (1 - t) - to_slope * t) * (t * (1 - t));
}

// A rotation whose +Z is the given unit vector, and whose +X is level.
inline Mat3 basis_along(Vec3 forward) {
  const Vec3 side = normalize_or(glm::cross(world_up, forward), {1, 0, 0});
  return {side, glm::cross(forward, side), forward};
}

// The unit vector nearest to `v` that is at right angles to a unit axis.
inline Vec3 square_to(Vec3 v, Vec3 axis) { return normalize_or(v - axis * glm::dot(v, axis), basis_along(axis)[0]); }

struct Box {
  Vec3 low{infinity};
  Vec3 high{-infinity};

  void grow(Vec3 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  void grow(const Box& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
  bool empty() const { return low.x > high.x; }
  bool touches(const Box& other) const { return smallest(high - other.low) >= 0 && smallest(other.high - low) >= 0; }
  Vec3 center() const { return (low + high) * 0.5F; }
  Vec3 size() const { return high - low; }
  Box grown(float margin) const { return {low - margin, high + margin}; }
  Vec3 clamped(Vec3 point) const { return glm::min(glm::max(point, low), high); }
  bool contains(Vec3 point) const { return touches({point, point}); }
  // The distances along a line at which it enters and leaves. It misses if the first is the greater.
  Vec2 span(Vec3 origin, Vec3 inverse_direction) const {
    const Vec3 one = (low - origin) * inverse_direction;
    const Vec3 other = (high - origin) * inverse_direction;
    return {largest(glm::min(one, other)), smallest(glm::max(one, other))};
  }
};

// A rectangle of pixels, with y down.
struct Rect {
  Int2 origin{0};
  Int2 size{0};

  Int2 end() const { return origin + size; }
  bool empty() const { return size.x <= 0 || size.y <= 0; }
  size_t area() const { return empty() ? 0 : static_cast<size_t>(size.x) * static_cast<size_t>(size.y); }
  Rect grown(int margin) const { return {origin - margin, size + 2 * margin}; }
  Rect within(const Rect& other) const {
    const Int2 first = glm::max(origin, other.origin);
    return {first, glm::min(end(), other.end()) - first};
  }
  bool contains(Int2 pixel) const {
    return pixel.x >= origin.x && pixel.y >= origin.y && pixel.x < end().x && pixel.y < end().y;
  }
  // The pixel's place in a row-by-row array of this rectangle.
  size_t index(Int2 pixel) const {
    return static_cast<size_t>(pixel.y - origin.y) * static_cast<size_t>(size.x) +
           static_cast<size_t>(pixel.x - origin.x);
  }
  bool operator==(const Rect&) const = default;
};

}  // namespace throng
