#if defined(THRONG_RENDER_SURFACE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_SURFACE_INL_H
#undef THRONG_RENDER_SURFACE_INL_H
#else
#define THRONG_RENDER_SURFACE_INL_H
#endif

#include "render/wide/sampling-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// How a rough mirror spreads one view over the hemisphere. It is GGX's bell about the mirror direction, less the
// bell's own image below the horizon. That fades to nothing at the horizon and has a closed-form total, so no light
// is lost or gained; and one blurred map of the sky serves every view.
class Lobe {
 public:
  Lobe() = default;
  // `toward_viewer` must lie above the surface.
  HWY_INLINE Lobe(const Wide3& normal, const Wide3& toward_viewer, const Wide& roughness)
      : normal_(normal),
        rise_(dot(normal, toward_viewer)),
        axis_(mul_add(normal, 2 * rise_, -toward_viewer)),
        spread_(spread(roughness)) {}

  HWY_INLINE static Wide spread(const Wide& roughness) { return square(clamp(square(roughness), 0.002F, 0.9F)); }
  // Over the whole sphere this integrates to one. `gap` is the squared sine of half the angle from its middle.
  HWY_INLINE static Wide bell(const Wide& spread, const Wide& gap) {
    return spread / (4 * pi * square(mix(spread, 1, gap)));
  }

  const Wide3& normal() const { return normal_; }
  const Wide3& axis() const { return axis_; }
  const Wide& rise() const { return rise_; }
  HWY_INLINE void roughen_to(float least) { spread_ = max(spread_, spread(least)); }

  // The share of the light from a direction that reaches the viewer, for each steradian.
  HWY_INLINE Wide weight(const Wide3& toward_light) const {
    const Wide2 pair = bells(toward_light);
    return max(0, pair.x - pair.y) * per_total();
  }

  struct Draw {
    Wide3 direction;
    // Its weight over its probability.
    Wide share;
  };

  Draw draw(const Wide2& even) const {
    const Wide gap = spread_ * even.x / less_product(1, 1 - spread_, even.x);
    const Wide3 way = basis_along(axis_).out(on_cone(1 - 2 * min(gap, 1), even.y));
    const Wide3 direction = mul_add(normal_, -2 * min(0, dot(way, normal_)), way);
    const Wide2 pair = bells(direction);
    return {direction, max(0, pair.x - pair.y) * per_total() / (pair.x + pair.y)};
  }

  // Where most of its light comes from. Near the horizon that is above the mirror direction.
  HWY_INLINE Wide3 middle() const {
    return normalize(mul_add(normal_, sqrt(mul_add(rise_, rise_, 4 * spread_)) - rise_, axis_));
  }

 private:
  HWY_INLINE Wide2 bells(const Wide3& direction) const {
    const Wide gap = 0.25F * length_squared(direction - axis_);
    return {bell(spread_, gap), bell(spread_, mul_add(max(0, dot(direction, normal_)), rise_, gap))};
  }
  HWY_INLINE Wide per_total() const {
    const Wide risen = (1 - spread_) * rise_;
    return sqrt(mul_add(risen, risen, 4 * spread_)) / risen;
  }

  Wide3 normal_;
  Wide rise_;
  Wide3 axis_;
  Wide spread_;
};

// Points that rays have hit, as every quality shades them.
struct Surface {
  // Just clear of the surface: where further rays start.
  Wide3 position;
  // For shading; on the viewer's side. And the same without the fine bumps.
  Wide3 normal;
  Wide3 smooth;
  // The shares of light that it scatters and that it mirrors.
  Wide3 matte;
  Wide3 mirror;
  // Of a thin sheet: the share of the light on its far side that it scatters to this one, and a position over there.
  Wide3 through;
  Wide3 behind;
  // The radiance that it gives off.
  Wide3 glow;
  // As in its Material.
  Wide milkiness;
  // The share of the light that passes straight through, which all the other shares leave out of account.
  Wide clear;
  // In the body's own axes, at the middle of the shutter.
  Wide3 own_point;
  // It means something only where it `mirrors`.
  Lobe lobe;
  Lanes mirrors;
  Lanes thin;
  // Where the viewer is on the side that the vertices' normals point away from.
  Lanes back;

  HWY_INLINE Wide3 start_toward(const Wide3& direction) const {
    return thin ? choose(thin & (dot(normal, direction) < 0), behind, position) : position;
  }

  // The radiance toward the viewer for a unit of irradiance from one direction.
  HWY_INLINE Wide3 response(const Wide3& toward_light) const {
    const Wide cosine = dot(normal, toward_light) * (1 / pi);
    const Lanes facing = cosine > 0;
    const Wide3 scattered = choose(facing, matte, through) * abs(cosine);
    return mirrors ? mul_add(mirror, only(mirrors & facing, lobe.weight(toward_light)), scattered) : scattered;
  }
};

// One side of such points, as soft light meets it.
struct Side {
  const Wide3& position;
  const Wide3& normal;
  const Wide3& smooth;
  const Wide3& matte;
  const Wide3& own_point;
  Lanes back;
};

// The light from all round that reaches a side: a share of the open sky's, and what other bodies add.
struct SoftLight {
  Wide open;
  Wide3 bounced;
  // Of a matte surface: the share of the sky overhead that is open.
  Wide overhead;

  HWY_INLINE Wide3 with(const Wide3& open_sky) const { return mul_add(open_sky, open, bounced); }
  HWY_INLINE void take(Lanes lanes, const SoftLight& other) {
    *this = {choose(lanes, other.open, open), choose(lanes, other.bounced, bounced),
             choose(lanes, other.overhead, overhead)};
  }
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
