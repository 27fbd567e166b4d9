#if defined(THRONG_RENDER_FIRSTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_FIRSTS_INL_H
#undef THRONG_RENDER_FIRSTS_INL_H
#else
#define THRONG_RENDER_FIRSTS_INL_H
#endif

#include <cstring>

#include "render/wide/lattice-inl.h"
#include "render/wide/samples-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// Calls visit(corner, pixels, lanes) on the four by four blocks of an area.
template <typename Visit>
HWY_INLINE void for_each_square(const Rect& area, const Visit& visit) {
  for (int y = area.origin.y; y < area.end().y; y += 4) {
    for (int x = area.origin.x; x < area.end().x; x += 4) {
      const Pixels pixels{(lane_numbers() & 3) + x, (lane_numbers() >> 2) + y};
      visit(Int2(x, y), pixels, (real(pixels.x) < area.end().x) & (real(pixels.y) < area.end().y));
    }
  }
}

// What the first sample of each pixel of a tile found, in rows, so that sixteen can be compared with their neighbors.
class Firsts {
 public:
  enum Plane : size_t {
    // The square root of the light, which is about how it will look.
    red,
    green,
    blue,
    cover,
    distance,
    // The rest hold the bits of whole numbers. These two are as in Shades, and the next two as well.
    body,
    traits,
    seen,
    hidden,
    // As in Chances.
    doubts,
    // How many more samples it seems to need: a Need.
    need,
    planes
  };
  enum Need : int32_t { none, few, many };
  using Values = std::array<Wide, doubts>;

  // There is room to spare round the area, which is never judged.
  explicit Firsts(const Rect& area) : room_{area.origin - 4, area.size + Int2(24, 8)}, values_(planes * room_.area()) {}

  float* at(size_t plane, Int2 pixel) { return &values_[plane * room_.area() + room_.index(pixel)]; }
  HWY_INLINE Wide row(size_t plane, Int2 first) { return Wide(at(plane, first)); }
  HWY_INLINE Whole bits(size_t plane, Int2 first) { return bits_of(row(plane, first)); }

  HWY_INLINE Wide square_at(size_t plane, Int2 corner) {
    Packet<float> values;
    for (int y = 0; y < 4; ++y) std::memcpy(&values[size_t{4} * y], at(plane, corner + Int2(0, y)), sizeof(Quad));
    return Wide(values);
  }

  HWY_INLINE void put_square(Int2 corner, const Values& values) {
    for (size_t plane = 0; plane < values.size(); ++plane) {
      const Packet<float> own = stored(values[plane]);
      for (int y = 0; y < 4; ++y) std::memcpy(at(plane, corner + Int2(0, y)), &own[size_t{4} * y], sizeof(Quad));
    }
  }

 private:
  Rect room_;
  std::vector<float> values_;
};

// Penumbras are found with one shadow ray a pixel. The thirteen pixels within two steps of any one look at thirteen
// points of a source's disc, so they differ anywhere in a penumbra.
constexpr int penumbra_reach = 2;

HWY_INLINE Wide2 source_points(const Pixels& pixels) {
  static constexpr std::array<Vec2, 13> points{{{0.95F, 0},
                                                {-0.34F, 0.34F},
                                                {0, -0.95F},
                                                {0.67F, 0.67F},
                                                {-0.95F, 0},
                                                {0.34F, -0.34F},
                                                {0, 0.95F},
                                                {-0.67F, -0.67F},
                                                {0.34F, 0.34F},
                                                {-0.67F, 0.67F},
                                                {0.67F, -0.67F},
                                                {0.01F, 0},
                                                {-0.34F, -0.34F}}};
  const Packet<int32_t> places = stored(index_of(13 * fraction((real(pixels.x + pixels.y * 5) + 0.5F) / 13), 12));
  const Wide3 point =
      fetch(all_lanes, [&](size_t lane) { return Quad{points[places[lane]].x, points[places[lane]].y}; }).xyz;
  return {point.x, point.y};
}

// For a row of pixels: a bit for each source that some of those thirteen see and some do not, on one body.
HWY_INLINE Whole doubts_at(Firsts& firsts, Int2 first) {
  const Whole body = firsts.bits(Firsts::body, first);
  Whole seen = 0;
  Whole hidden = 0;
  for (int y = -penumbra_reach; y <= penumbra_reach; ++y) {
    for (int x = std::abs(y) - penumbra_reach; x <= penumbra_reach - std::abs(y); ++x) {
      const Int2 near = first + Int2(x, y);
      const Lanes alike = same(firsts.bits(Firsts::body, near), body);
      seen = choose(alike, seen | firsts.bits(Firsts::seen, near), seen);
      hidden = choose(alike, hidden | firsts.bits(Firsts::hidden, near), hidden);
    }
  }
  return seen & hidden;
}

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
