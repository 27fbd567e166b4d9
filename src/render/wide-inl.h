// Sixteen floats, in as many vectors as that takes. Highway compiles this once for each instruction set, hence the
// toggling guard.
#if defined(THRONG_RENDER_WIDE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_WIDE_INL_H
#undef THRONG_RENDER_WIDE_INL_H
#else
#define THRONG_RENDER_WIDE_INL_H
#endif

#include <hwy/highway.h>

#include <bit>

#include "render/ray.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE::wide {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, packet_size> tag;
constexpr size_t step = hn::MaxLanes(tag);
constexpr size_t parts = packet_size / step;
using Part = hn::Vec<decltype(tag)>;

struct Wide {
  Wide() = default;
  HWY_INLINE Wide(float value) {
    for (Part& own : part) own = hn::Set(tag, value);
  }

  std::array<Part, parts> part;
};

HWY_INLINE Wide load(const Packet<float>& values) {
  Wide result;
  for (size_t at = 0; at < parts; ++at) result.part[at] = hn::LoadU(tag, &values[at * step]);
  return result;
}

HWY_INLINE Packet<float> stored(const Wide& values) {
  Packet<float> result;
  for (size_t at = 0; at < parts; ++at) hn::StoreU(values.part[at], tag, &result[at * step]);
  return result;
}

#define THRONG_EACH_PART(value)                                    \
  Wide result;                                                     \
  for (size_t at = 0; at < parts; ++at) result.part[at] = (value); \
  return result

HWY_INLINE Wide operator+(const Wide& a, const Wide& b) { THRONG_EACH_PART(a.part[at] + b.part[at]); }
HWY_INLINE Wide operator-(const Wide& a, const Wide& b) { THRONG_EACH_PART(a.part[at] - b.part[at]); }
HWY_INLINE Wide operator*(const Wide& a, const Wide& b) { THRONG_EACH_PART(a.part[at] * b.part[at]); }
HWY_INLINE Wide operator/(const Wide& a, const Wide& b) { THRONG_EACH_PART(a.part[at] / b.part[at]); }
HWY_INLINE Wide min(const Wide& a, const Wide& b) { THRONG_EACH_PART(hn::Min(a.part[at], b.part[at])); }
HWY_INLINE Wide max(const Wide& a, const Wide& b) { THRONG_EACH_PART(hn::Max(a.part[at], b.part[at])); }
HWY_INLINE Wide abs(const Wide& a) { THRONG_EACH_PART(hn::Abs(a.part[at])); }
HWY_INLINE Wide sqrt(const Wide& a) { THRONG_EACH_PART(hn::Sqrt(a.part[at])); }
HWY_INLINE Wide with_sign(const Wide& a, const Wide& of) { THRONG_EACH_PART(hn::CopySign(a.part[at], of.part[at])); }
// a b + c, and c - a b.
HWY_INLINE Wide mul_add(const Wide& a, const Wide& b, const Wide& c) {
  THRONG_EACH_PART(hn::MulAdd(a.part[at], b.part[at], c.part[at]));
}
HWY_INLINE Wide less_product(const Wide& c, const Wide& a, const Wide& b) {
  THRONG_EACH_PART(hn::NegMulAdd(a.part[at], b.part[at], c.part[at]));
}

HWY_INLINE hn::Mask<decltype(tag)> mask_of(Lanes lanes, size_t at) {
  const uint64_t bits = lanes.bits() >> (at * step);
  return hn::LoadMaskBits(tag, reinterpret_cast<const uint8_t*>(&bits));
}

HWY_INLINE Wide choose(Lanes lanes, const Wide& yes, const Wide& no) {
  THRONG_EACH_PART(hn::IfThenElse(mask_of(lanes, at), yes.part[at], no.part[at]));
}

// Each value with its lane in its last four bits.
HWY_INLINE Wide numbered(const Wide& a) {
  constexpr hn::RebindToSigned<decltype(tag)> ints;
  THRONG_EACH_PART(hn::BitCast(tag, hn::Or(hn::And(hn::BitCast(ints, a.part[at]), hn::Set(ints, ~15)),
                                           hn::Iota(ints, static_cast<int32_t>(at * step)))));
}
HWY_INLINE size_t lane_of(float numbered_value) { return std::bit_cast<uint32_t>(numbered_value) & 15U; }

#undef THRONG_EACH_PART

HWY_INLINE Lanes operator<=(const Wide& a, const Wide& b) {
  uint32_t all = 0;
  for (size_t at = 0; at < parts; ++at) {
    uint64_t bits = 0;
    hn::StoreMaskBits(tag, a.part[at] <= b.part[at], reinterpret_cast<uint8_t*>(&bits));
    all |= static_cast<uint32_t>(bits) << (at * step);
  }
  return Lanes(all);
}

HWY_INLINE float least(const Wide& values, Lanes lanes) {
  const Wide chosen = choose(lanes, values, infinity);
  Part all = chosen.part[0];
  for (size_t at = 1; at < parts; ++at) all = hn::Min(all, chosen.part[at]);
  return hn::GetLane(hn::MinOfLanes(tag, all));
}

HWY_INLINE float most(const Wide& values, Lanes lanes) { return -least(0 - values, lanes); }

struct Wide3 {
  Wide3() = default;
  HWY_INLINE Wide3(const Wide& across, const Wide& up, const Wide& ahead) : x(across), y(up), z(ahead) {}
  HWY_INLINE Wide3(Vec3 value) : x(value.x), y(value.y), z(value.z) {}

  Wide x;
  Wide y;
  Wide z;
};

HWY_INLINE Wide3 operator-(const Wide3& a, const Wide3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Wide3 operator*(const Wide3& a, const Wide& k) { return {a.x * k, a.y * k, a.z * k}; }
HWY_INLINE Wide3 mul_add(const Wide3& a, const Wide& k, const Wide3& c) {
  return {mul_add(a.x, k, c.x), mul_add(a.y, k, c.y), mul_add(a.z, k, c.z)};
}
HWY_INLINE Wide dot(const Wide3& a, const Wide3& b) { return mul_add(a.x, b.x, mul_add(a.y, b.y, a.z * b.z)); }
HWY_INLINE Wide3 cross(const Wide3& a, const Wide3& b) {
  return {less_product(a.y * b.z, a.z, b.y), less_product(a.z * b.x, a.x, b.z), less_product(a.x * b.y, a.y, b.x)};
}
HWY_INLINE Wide3 choose(Lanes lanes, const Wide3& yes, const Wide3& no) {
  return {choose(lanes, yes.x, no.x), choose(lanes, yes.y, no.y), choose(lanes, yes.z, no.z)};
}

}  // namespace throng::render::HWY_NAMESPACE::wide
HWY_AFTER_NAMESPACE();

#endif
