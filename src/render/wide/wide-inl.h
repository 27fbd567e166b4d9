// Sixteen numbers, one for each ray of a packet, in as many vectors as that takes.
// Highway compiles this folder once for each instruction set, hence the toggling guards. What a lane comes to never
// depends on the others. An idle one may hold anything, so every index is clamped or used only for live lanes.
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
namespace throng::render::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, packet_size> float_tag;
constexpr hn::RebindToSigned<decltype(float_tag)> int_tag;
constexpr size_t part_size = hn::MaxLanes(float_tag);
constexpr size_t parts = packet_size / part_size;
constexpr Lanes all_lanes = Lanes::first(packet_size);

struct Wide {
  Wide() = default;
  HWY_INLINE Wide(float value) {
    for (size_t at = 0; at < parts; ++at) part[at] = hn::Set(float_tag, value);
  }
  HWY_INLINE explicit Wide(const float* values) {
    for (size_t at = 0; at < parts; ++at) part[at] = hn::LoadU(float_tag, values + at * part_size);
  }
  HWY_INLINE explicit Wide(const Packet<float>& values) : Wide(values.data()) {}
  HWY_INLINE Wide(int value) : Wide(static_cast<float>(value)) {}

  HWY_INLINE void store(float* values) const {
    for (size_t at = 0; at < parts; ++at) hn::StoreU(part[at], float_tag, values + at * part_size);
  }
  HWY_INLINE float operator[](size_t lane) const { return std::bit_cast<Packet<float>>(part)[lane]; }

  std::array<hn::Vec<decltype(float_tag)>, parts> part;
};

struct Whole {
  Whole() = default;
  HWY_INLINE Whole(int32_t value) {
    for (size_t at = 0; at < parts; ++at) part[at] = hn::Set(int_tag, value);
  }
  HWY_INLINE explicit Whole(const Packet<int32_t>& values) {
    for (size_t at = 0; at < parts; ++at) part[at] = hn::LoadU(int_tag, &values[at * part_size]);
  }

  HWY_INLINE int32_t operator[](size_t lane) const { return std::bit_cast<Packet<int32_t>>(part)[lane]; }

  std::array<hn::Vec<decltype(int_tag)>, parts> part;
};

HWY_INLINE Packet<float> stored(const Wide& values) {
  Packet<float> result;
  values.store(result.data());
  return result;
}

HWY_INLINE Packet<int32_t> stored(const Whole& values) {
  Packet<int32_t> result;
  for (size_t at = 0; at < parts; ++at) hn::StoreU(values.part[at], int_tag, &result[at * part_size]);
  return result;
}

template <typename Tag>
HWY_INLINE hn::Mask<Tag> mask_of(Tag tag, Lanes lanes, size_t at) {
  const uint64_t bits = lanes.bits() >> (at * part_size);
  return hn::LoadMaskBits(tag, reinterpret_cast<const uint8_t*>(&bits));
}

// With no vectors at all, inlining sixteen of everything would take minutes to compile.
#if HWY_TARGET == HWY_SCALAR
#define THRONG_STEP inline HWY_NOINLINE
#else
#define THRONG_STEP HWY_INLINE
#endif

// Each is the body of a function, whose `value` is about the part `at`.
#define THRONG_EACH(Type, value)                                   \
  Type result;                                                     \
  for (size_t at = 0; at < parts; ++at) result.part[at] = (value); \
  return result
#define THRONG_WHERE(tag, value)                                        \
  uint32_t all = 0;                                                     \
  for (size_t at = 0; at < parts; ++at) {                               \
    uint64_t bits = 0;                                                  \
    hn::StoreMaskBits(tag, (value), reinterpret_cast<uint8_t*>(&bits)); \
    all |= static_cast<uint32_t>(bits) << (at * part_size);             \
  }                                                                     \
  return Lanes(all)

THRONG_STEP Wide operator+(const Wide& a, const Wide& b) { THRONG_EACH(Wide, a.part[at] + b.part[at]); }
THRONG_STEP Wide operator-(const Wide& a, const Wide& b) { THRONG_EACH(Wide, a.part[at] - b.part[at]); }
THRONG_STEP Wide operator*(const Wide& a, const Wide& b) { THRONG_EACH(Wide, a.part[at] * b.part[at]); }
THRONG_STEP Wide operator/(const Wide& a, const Wide& b) { THRONG_EACH(Wide, a.part[at] / b.part[at]); }
THRONG_STEP Wide operator-(const Wide& a) { THRONG_EACH(Wide, hn::Neg(a.part[at])); }
THRONG_STEP Wide min(const Wide& a, const Wide& b) { THRONG_EACH(Wide, hn::Min(a.part[at], b.part[at])); }
THRONG_STEP Wide max(const Wide& a, const Wide& b) { THRONG_EACH(Wide, hn::Max(a.part[at], b.part[at])); }
THRONG_STEP Wide abs(const Wide& a) { THRONG_EACH(Wide, hn::Abs(a.part[at])); }
THRONG_STEP Wide sqrt(const Wide& a) { THRONG_EACH(Wide, hn::Sqrt(a.part[at])); }
// To three figures.
THRONG_STEP Wide rough_inverse(const Wide& a) { THRONG_EACH(Wide, hn::ApproximateReciprocal(a.part[at])); }
THRONG_STEP Wide rough_inverse_root(const Wide& a) { THRONG_EACH(Wide, hn::ApproximateReciprocalSqrt(a.part[at])); }
THRONG_STEP Wide floor(const Wide& a) { THRONG_EACH(Wide, hn::Floor(a.part[at])); }
THRONG_STEP Wide with_sign(const Wide& a, const Wide& of) { THRONG_EACH(Wide, hn::CopySign(a.part[at], of.part[at])); }
// a b + c, and c - a b.
THRONG_STEP Wide mul_add(const Wide& a, const Wide& b, const Wide& c) {
  THRONG_EACH(Wide, hn::MulAdd(a.part[at], b.part[at], c.part[at]));
}
THRONG_STEP Wide less_product(const Wide& c, const Wide& a, const Wide& b) {
  THRONG_EACH(Wide, hn::NegMulAdd(a.part[at], b.part[at], c.part[at]));
}
THRONG_STEP Wide choose(Lanes lanes, const Wide& yes, const Wide& no) {
  THRONG_EACH(Wide, hn::IfThenElse(mask_of(float_tag, lanes, at), yes.part[at], no.part[at]));
}
THRONG_STEP Lanes operator<=(const Wide& a, const Wide& b) { THRONG_WHERE(float_tag, a.part[at] <= b.part[at]); }
THRONG_STEP Lanes operator<(const Wide& a, const Wide& b) { THRONG_WHERE(float_tag, a.part[at] < b.part[at]); }

THRONG_STEP Whole operator+(const Whole& a, const Whole& b) { THRONG_EACH(Whole, a.part[at] + b.part[at]); }
THRONG_STEP Whole operator-(const Whole& a, const Whole& b) { THRONG_EACH(Whole, a.part[at] - b.part[at]); }
THRONG_STEP Whole operator*(const Whole& a, const Whole& b) { THRONG_EACH(Whole, a.part[at] * b.part[at]); }
THRONG_STEP Whole operator&(const Whole& a, const Whole& b) { THRONG_EACH(Whole, hn::And(a.part[at], b.part[at])); }
THRONG_STEP Whole operator|(const Whole& a, const Whole& b) { THRONG_EACH(Whole, hn::Or(a.part[at], b.part[at])); }
THRONG_STEP Whole operator^(const Whole& a, const Whole& b) { THRONG_EACH(Whole, hn::Xor(a.part[at], b.part[at])); }
THRONG_STEP Whole operator<<(const Whole& a, int bits) { THRONG_EACH(Whole, hn::ShiftLeftSame(a.part[at], bits)); }
THRONG_STEP Whole operator>>(const Whole& a, int bits) { THRONG_EACH(Whole, hn::ShiftRightSame(a.part[at], bits)); }
THRONG_STEP Whole choose(Lanes lanes, const Whole& yes, const Whole& no) {
  THRONG_EACH(Whole, hn::IfThenElse(mask_of(int_tag, lanes, at), yes.part[at], no.part[at]));
}
THRONG_STEP Lanes same(const Whole& a, const Whole& b) { THRONG_WHERE(int_tag, a.part[at] == b.part[at]); }
THRONG_STEP Whole lane_numbers() { THRONG_EACH(Whole, hn::Iota(int_tag, static_cast<int32_t>(at * part_size))); }

THRONG_STEP Wide real(const Whole& a) { THRONG_EACH(Wide, hn::ConvertTo(float_tag, a.part[at])); }
THRONG_STEP Wide from_bytes(const uint8_t* bytes) {
  constexpr hn::Rebind<uint8_t, decltype(int_tag)> byte_tag;
  THRONG_EACH(Wide, hn::ConvertTo(float_tag, hn::PromoteTo(int_tag, hn::LoadU(byte_tag, bytes + at * part_size))));
}
THRONG_STEP Whole truncated(const Wide& a) { THRONG_EACH(Whole, hn::ConvertTo(int_tag, a.part[at])); }
// From 0 to `last`, whatever it is given.
THRONG_STEP Whole index_of(const Wide& a, int last) {
  const Whole whole = truncated(a);
  THRONG_EACH(Whole, hn::Min(hn::Max(whole.part[at], hn::Zero(int_tag)), hn::Set(int_tag, last)));
}
THRONG_STEP Whole bits_of(const Wide& a) { THRONG_EACH(Whole, hn::BitCast(int_tag, a.part[at])); }
THRONG_STEP Wide from_bits(const Whole& a) { THRONG_EACH(Wide, hn::BitCast(float_tag, a.part[at])); }

#undef THRONG_STEP
#undef THRONG_EACH
#undef THRONG_WHERE

HWY_INLINE float least(const Wide& values, Lanes lanes) {
  const Wide chosen = choose(lanes, values, infinity);
  auto all = chosen.part[0];
  for (size_t at = 1; at < parts; ++at) all = hn::Min(all, chosen.part[at]);
  return hn::GetLane(hn::MinOfLanes(float_tag, all));
}
HWY_INLINE float most(const Wide& values, Lanes lanes) { return -least(-values, lanes); }
HWY_INLINE float total(const Wide& values, Lanes lanes) {
  const Wide chosen = choose(lanes, values, 0);
  auto all = chosen.part[0];
  for (size_t at = 1; at < parts; ++at) all = all + chosen.part[at];
  return hn::GetLane(hn::SumOfLanes(float_tag, all));
}

using throng::fraction;
using throng::saturate;
using throng::smoothstep;
using throng::square;

HWY_INLINE Lanes operator>(const Wide& a, const Wide& b) { return b < a; }
HWY_INLINE Lanes operator>=(const Wide& a, const Wide& b) { return b <= a; }
HWY_INLINE Lanes any_of(const Whole& bits, int32_t wanted) { return ~same(bits & wanted, 0); }
HWY_INLINE void operator+=(Wide& a, const Wide& b) { a = a + b; }
HWY_INLINE void operator*=(Wide& a, const Wide& b) { a = a * b; }
HWY_INLINE Wide only(Lanes lanes, const Wide& value) { return choose(lanes, value, 0); }
HWY_INLINE Wide square(const Wide& a) { return a * a; }
HWY_INLINE Wide clamp(const Wide& a, const Wide& low, const Wide& high) { return min(max(a, low), high); }
HWY_INLINE Wide saturate(const Wide& a) { return clamp(a, 0, 1); }
HWY_INLINE Wide fraction(const Wide& a) { return a - floor(a); }
HWY_INLINE Wide mix(const Wide& a, const Wide& b, const Wide& share) { return mul_add(b - a, share, a); }
HWY_INLINE Wide smoothstep(float from, float to, const Wide& value) {
  const Wide t = saturate((value - from) * (1 / (to - from)));
  return t * t * less_product(3, 2, t);
}
// Of a whole number from -126 to 127.
HWY_INLINE Wide two_to(const Whole& power) { return from_bits((power + 127) << 23); }

// To five figures.
HWY_INLINE Wide exp(const Wide& power) {
  const Wide doublings = clamp(power * std::numbers::log2e_v<float>, -100, 100);
  const Wide whole = floor(doublings + 0.5F);
  const Wide x = (doublings - whole) * std::numbers::ln2_v<float>;
  return two_to(truncated(whole)) * mul_add(mul_add(mul_add(mul_add(x, 0.041667F, 0.16767F), x, 0.5F), x, 1), x, 1);
}

// A float's bits are a piecewise linear logarithm.
HWY_INLINE Wide rough_log2(const Wide& a) { return mul_add(real(bits_of(a)), 0x1p-23F, -127); }

// To within 0.008, and exact at the powers of two.
HWY_INLINE Wide log2(const Wide& a) {
  const Wide rough = rough_log2(a);
  const Wide part = fraction(rough);
  return mul_add(part * (1 - part), 0.3466F, rough);
}

// The sets of lanes that have one value. A range-for visits each, and any of a set's lanes can speak for it.
class Groups {
 public:
  HWY_INLINE Groups(const Whole& values, Lanes lanes) : values_(stored(values)), left_(lanes) {}

  HWY_INLINE Groups begin() const { return *this; }
  static Lanes end() { return {}; }
  HWY_INLINE Lanes operator*() { return group_ = left_ & same(Whole(values_), values_[*left_]); }
  void operator++() { left_ = left_.without(group_); }
  bool operator==(Lanes lanes) const { return left_ == lanes; }

 private:
  Packet<int32_t> values_;
  Lanes left_;
  Lanes group_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
