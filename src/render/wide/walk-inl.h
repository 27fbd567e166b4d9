#if defined(THRONG_RENDER_WALK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_WALK_INL_H
#undef THRONG_RENDER_WALK_INL_H
#else
#define THRONG_RENDER_WALK_INL_H
#endif

#include "render/troupe.h"
#include "render/wide/rays-inl.h"

// What a lone ray and a packet both need to walk a Tree.
HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

constexpr float farthest = 1e30F;
// Rounding must not make a ray leave a box before it enters.
constexpr float leeway = 1.000002F;

// Each value with its lane in its last four bits.
HWY_INLINE Wide numbered(const Wide& values) { return from_bits((bits_of(values) & ~15) | lane_numbers()); }
HWY_INLINE size_t lane_of(float numbered_value) { return std::bit_cast<uint32_t>(numbered_value) & 15U; }

// Where a shape of rays is among the sixteen boxes of a node. Along each axis it is between two lines, which slope the
// same way; a lone ray is both.
class Beam {
 public:
  Beam() = default;
  HWY_INLINE explicit Beam(const Ray& ray) {
    for (int axis = 0; axis < 3; ++axis) set(axis, Vec2(ray.origin[axis]), Vec2(ray.direction[axis]), 0);
  }

  // The least and greatest of the rays' starts and slopes along one axis, and how far they go.
  HWY_INLINE void set(int axis, Vec2 starts, Vec2 slopes, float length) {
    const bool falling = slopes.x + slopes.y < 0;
    const float sign = falling ? -1 : 1;
    const float quick = std::max(falling ? -slopes.x : slopes.y, 1e-20F);
    const float slow = falling ? -slopes.y : slopes.x;
    // One that goes the other way is taken to be level, from as far back as it ever gets.
    const float behind = (falling ? starts.y : starts.x) + sign * std::min(slow, 0.0F) * length;
    near_[axis] = {falling ? starts.x : starts.y, sign / quick, static_cast<uint32_t>(falling ? axis + 3 : axis)};
    far_[axis] = {behind, sign * leeway / std::max(slow, 1e-20F), static_cast<uint32_t>(falling ? axis : axis + 3)};
  }

  // Those that it touches within `length`, and how far along it enters each.
  HWY_INLINE Lanes touches(const Tree::Node& node, float length, Wide& entries) const {
    entries = max(max(near_[0].meets(node), near_[1].meets(node)), max(near_[2].meets(node), 1e-30F));
    return entries <= min(min(far_[0].meets(node), far_[1].meets(node)), min(far_[2].meets(node), length));
  }

 private:
  struct Line {
    float start;
    float per_metre;
    uint32_t side;

    HWY_INLINE Wide meets(const Tree::Node& node) const { return (Wide(node.sides[side]) - start) * per_metre; }
  };

  std::array<Line, 3> near_;
  std::array<Line, 3> far_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
