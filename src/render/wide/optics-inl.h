// What the sea and a tank have in common.
#if defined(THRONG_RENDER_OPTICS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_OPTICS_INL_H
#undef THRONG_RENDER_OPTICS_INL_H
#else
#define THRONG_RENDER_OPTICS_INL_H
#endif

#include "render/refraction.h"
#include "render/wide/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// What the water does to light on its way along a ray.
struct Veil {
  Wide3 kept;
  Wide3 added;

  HWY_INLINE static Veil none() { return {ones, zeros}; }
  HWY_INLINE Wide3 over(const Wide3& behind) const { return added + kept * behind; }
  HWY_INLINE Veil then(const Veil& further) const { return {kept * further.kept, over(further.added)}; }
  // In the other lanes it does nothing.
  HWY_INLINE Veil in(Lanes lanes) const { return {choose(lanes, kept, ones), only(lanes, added)}; }
};

// The share of unpolarized light that water's surface reflects, from the cosines on its two sides.
HWY_INLINE Wide reflectance(const Wide& in_air, const Wide& in_water) {
  const Wide across = less_product(in_air, refractive_index, in_water) / mul_add(refractive_index, in_water, in_air);
  const Wide along = (refractive_index * in_air - in_water) / mul_add(refractive_index, in_air, in_water);
  return 0.5F * mul_add(across, across, along * along);
}

struct Parting {
  Wide3 mirrored;
  Wide3 bent;
  // The share that is mirrored. It is exactly one if none gets through.
  Wide mirror;
};

// `onward` is the surface's normal, on the side that the ray is going to.
HWY_INLINE Parting meet_water(const Wide3& direction, const Wide3& onward, Lanes from_air) {
  const Wide before = max(0, dot(direction, onward));
  const Wide ratio = choose(from_air, Wide(1 / refractive_index), refractive_index);
  const Wide squared = less_product(1, square(ratio), less_product(1, before, before));
  const Lanes through = squared > 0;
  const Wide after = sqrt(max(squared, 0));
  return {mul_add(onward, -2 * before, direction),
          choose(through, mul_add(onward, less_product(after, ratio, before), direction * ratio), onward),
          choose(through, reflectance(choose(from_air, before, after), choose(from_air, after, before)), 1)};
}

// The surface's normal, from its slopes along X and Z.
HWY_INLINE Wide3 tilted_up(const Wide2& slope) { return normalize({-slope.x, 1, -slope.y}); }

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
