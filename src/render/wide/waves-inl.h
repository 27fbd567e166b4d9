#if defined(THRONG_RENDER_WAVES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_WAVES_INL_H
#undef THRONG_RENDER_WAVES_INL_H
#else
#define THRONG_RENDER_WAVES_INL_H
#endif

#include <cstring>

#include "render/waves.h"
#include "render/wide/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// Where points lie among the texels of some Waves.
struct Texels {
  HWY_INLINE Texels(const Waves& waves, const Wide2& point) {
    const Wide2 at{point.x * waves.texels_per_metre(), point.y * waves.texels_per_metre()};
    share = {fraction(at.x), fraction(at.y)};
    first = stored((truncated(floor(at.y)) & (Waves::side - 1)) * Waves::stride +
                   (truncated(floor(at.x)) & (Waves::side - 1)));
  }

  Packet<int32_t> first;
  Wide2 share;
};

inline Wide light_of(const Waves& waves, const Wide2& point) {
  const Texels at(waves, point);
  const Wide4 corners = fetch(all_lanes, [&, light = waves.light()](size_t lane) {
    const float* upper = light + at.first[lane];
    return Quad{upper[0], upper[1], upper[Waves::stride], upper[Waves::stride + 1]};
  });
  return mix(mix(corners.xyz.x, corners.xyz.y, at.share.x), mix(corners.xyz.z, corners.w, at.share.x), at.share.y);
}

inline Wide2 slope_of(const Waves& waves, const Wide2& point) {
  const Texels at(waves, point);
  const Packet<float> down = stored(at.share.y);
  const Wide4 pairs = fetch(all_lanes, [&, slopes = waves.slopes()](size_t lane) {
    std::array<Quad, 2> two;
    for (size_t row = 0; row < 2; ++row)
      std::memcpy(&two[row], slopes + at.first[lane] + row * Waves::stride, sizeof(Quad));
    return two[0] + (two[1] - two[0]) * down[lane];
  });
  return {mix(pairs.xyz.x, pairs.xyz.z, at.share.x), mix(pairs.xyz.y, pairs.w, at.share.x)};
}

HWY_INLINE Wide2 mul_add(const Wide2& a, const Wide& k, const Wide2& c) {
  return {mul_add(a.x, k, c.x), mul_add(a.y, k, c.y)};
}

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
