// Points and colors for a packet, and the way to and from one lane's own data.
#if defined(THRONG_RENDER_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_VECTORS_INL_H
#undef THRONG_RENDER_VECTORS_INL_H
#else
#define THRONG_RENDER_VECTORS_INL_H
#endif

#include "base/color.h"
#include "base/quad.h"
#include "render/wide/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

struct Wide2 {
  Wide x;
  Wide y;
};

struct Wide3 {
  Wide3() = default;
  HWY_INLINE Wide3(const Wide& across, const Wide& up, const Wide& ahead) : x(across), y(up), z(ahead) {}
  HWY_INLINE explicit Wide3(const Wide& each) : x(each), y(each), z(each) {}
  HWY_INLINE Wide3(Vec3 value) : x(value.x), y(value.y), z(value.z) {}

  HWY_INLINE const Wide& on(int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  HWY_INLINE Vec3 operator[](size_t lane) const { return {x[lane], y[lane], z[lane]}; }

  Wide x;
  Wide y;
  Wide z;
};

constexpr Vec3 zeros{0};
constexpr Vec3 ones{1};

using throng::largest;
using throng::length_squared;
using throng::luminance;
using throng::normalize_or;

HWY_INLINE Wide3 operator+(const Wide3& a, const Wide3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Wide3 operator-(const Wide3& a, const Wide3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Wide3 operator*(const Wide3& a, const Wide3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE Wide3 operator/(const Wide3& a, const Wide3& b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
HWY_INLINE Wide3 operator*(const Wide3& a, const Wide& k) { return {a.x * k, a.y * k, a.z * k}; }
HWY_INLINE Wide3 operator/(const Wide3& a, const Wide& k) { return a * (1 / k); }
HWY_INLINE Wide3 operator-(const Wide3& a) { return {-a.x, -a.y, -a.z}; }
HWY_INLINE void operator+=(Wide3& a, const Wide3& b) { a = a + b; }
HWY_INLINE void operator*=(Wide3& a, const Wide3& b) { a = a * b; }
HWY_INLINE Wide3 min(const Wide3& a, const Wide3& b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
HWY_INLINE Wide3 max(const Wide3& a, const Wide3& b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
HWY_INLINE Wide3 abs(const Wide3& a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
HWY_INLINE Wide3 sqrt(const Wide3& a) { return {sqrt(a.x), sqrt(a.y), sqrt(a.z)}; }
HWY_INLINE Wide3 exp(const Wide3& a) { return {exp(a.x), exp(a.y), exp(a.z)}; }
HWY_INLINE Wide3 mul_add(const Wide3& a, const Wide& k, const Wide3& c) {
  return {mul_add(a.x, k, c.x), mul_add(a.y, k, c.y), mul_add(a.z, k, c.z)};
}
HWY_INLINE Wide3 mix(const Wide3& a, const Wide3& b, const Wide& share) { return mul_add(b - a, share, a); }
HWY_INLINE Wide3 mix(const Vec3& a, const Vec3& b, const Wide& share) { return mul_add(b - a, share, a); }
HWY_INLINE Wide3 choose(Lanes lanes, const Wide3& yes, const Wide3& no) {
  return {choose(lanes, yes.x, no.x), choose(lanes, yes.y, no.y), choose(lanes, yes.z, no.z)};
}
HWY_INLINE Wide3 only(Lanes lanes, const Wide3& value) { return choose(lanes, value, zeros); }
HWY_INLINE Wide dot(const Wide3& a, const Wide3& b) { return mul_add(a.x, b.x, mul_add(a.y, b.y, a.z * b.z)); }
HWY_INLINE Wide3 cross(const Wide3& a, const Wide3& b) {
  return {less_product(a.y * b.z, a.z, b.y), less_product(a.z * b.x, a.x, b.z), less_product(a.x * b.y, a.y, b.x)};
}
HWY_INLINE Wide largest(const Wide3& a) { return max(max(a.x, a.y), a.z); }
HWY_INLINE Wide smallest(const Wide3& a) { return min(min(a.x, a.y), a.z); }
HWY_INLINE Wide luminance(const Wide3& color) {
  return dot(color, Vec3(luminance(Rgb(1, 0, 0)), luminance(Rgb(0, 1, 0)), luminance(Rgb(0, 0, 1))));
}
HWY_INLINE Wide length_squared(const Wide3& a) { return dot(a, a); }
HWY_INLINE Wide length(const Wide3& a) { return sqrt(dot(a, a)); }
HWY_INLINE Wide3 normalize(const Wide3& a) { return a / length(a); }
HWY_INLINE Wide3 normalize_or(const Wide3& a, const Wide3& fallback) {
  return choose(dot(a, a) > 1e-36F, normalize(a), fallback);
}
// One over each part, but never infinite.
HWY_INLINE Wide3 inverse_of(const Wide3& a) {
  const Wide3 size = max(abs(a), Vec3(1e-20F));
  return ones / Wide3(with_sign(size.x, a.x), with_sign(size.y, a.y), with_sign(size.z, a.z));
}

// A rotation, by where it takes each axis.
struct Basis {
  Wide3 x;
  Wide3 y;
  Wide3 z;

  HWY_INLINE Wide3 out(const Wide3& own) const { return mul_add(x, own.x, mul_add(y, own.y, z * own.z)); }
  HWY_INLINE Wide3 in(const Wide3& way) const { return {dot(way, x), dot(way, y), dot(way, z)}; }
};

using throng::basis_along;

HWY_INLINE Basis basis_of(const Mat3& turn) { return {turn[0], turn[1], turn[2]}; }
HWY_INLINE Basis basis_along(const Wide3& forward) {
  const Wide3 side = normalize_or(Wide3{forward.z, 0, -forward.x}, Vec3(1, 0, 0));
  return {side, cross(forward, side), forward};
}

using throng::real;
using throng::truncated;

struct Wide4 {
  Wide3 xyz;
  Wide w;
};

HWY_INLINE Wide4 columns(const Packet<Quad>& rows) {
  Wide4 all;
  for (size_t at = 0; at < parts; ++at)
    hn::LoadInterleaved4(float_tag, reinterpret_cast<const float*>(&rows[at * part_size]), all.xyz.x.part[at],
                         all.xyz.y.part[at], all.xyz.z.part[at], all.w.part[at]);
  return all;
}

HWY_INLINE Packet<Quad> rows(const Wide3& xyz, const Wide& w) {
  Packet<Quad> all;
  for (size_t at = 0; at < parts; ++at)
    hn::StoreInterleaved4(xyz.x.part[at], xyz.y.part[at], xyz.z.part[at], w.part[at], float_tag,
                          reinterpret_cast<float*>(&all[at * part_size]));
  return all;
}

// Rows of zeros. The compiler's own way to clear so many is slow to start.
HWY_INLINE void clear(Packet<Quad>& rows) {
  for (size_t at = 0; at < packet_size; at += 4) Wide(0).store(reinterpret_cast<float*>(&rows[at]));
}

// From read(lane), which gives a Quad. The other lanes are zero.
template <typename Read>
HWY_INLINE Wide4 fetch(Lanes lanes, const Read& read) {
  Packet<Quad> all;
  clear(all);
  for (const size_t lane : lanes) all[lane] = read(lane);
  return columns(all);
}

// For plain code to work on. An idle lane may hold anything, and here that becomes a number which fits an int.
HWY_INLINE Packet<float> tamed(const Wide& values) { return stored(only(abs(values) < 1e8F, values)); }

// Plain code without branches or tables, for every lane: the compiler makes vectors of it.
template <typename Function>
HWY_INLINE HWY_FLATTEN Wide each_lane(const Wide3& points, const Function& of_point) {
  const std::array given{tamed(points.x), tamed(points.y), tamed(points.z)};
  Packet<float> values;
  for (size_t lane = 0; lane < packet_size; ++lane)
    values[lane] = of_point(Vec3(given[0][lane], given[1][lane], given[2][lane]));
  return Wide(values);
}

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
