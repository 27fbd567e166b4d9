#if defined(THRONG_RENDER_SKY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_SKY_INL_H
#undef THRONG_RENDER_SKY_INL_H
#else
#define THRONG_RENDER_SKY_INL_H
#endif

#include "base/noise.h"
#include "render/wide/sampling-inl.h"
#include "stage/environment.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

inline HWY_NOINLINE Wide flat_noise(const Wide2& point) {
  return each_lane({point.x, point.y, 0}, [](Vec3 at) { return noise(Vec2(at)); });
}

inline HWY_NOINLINE Wide solid_noise(const Wide3& point, uint32_t seed) {
  return each_lane(point, [seed](Vec3 at) { return noise(at, seed); });
}

// The sky over open water: deep at the zenith and pale at the horizon.
class Sky {
 public:
  Sky(const stage::Sky& sky, const stage::Sun& sun, double time)
      : zenith_(sky.color * sky.color * (0.8F / (luminance(sky.color) + 1e-12F))),
        horizon_(glm::mix(sky.color, Rgb(luminance(sky.color)), 0.1F) * 1.5F),
        sun_(sun.color * sun.irradiance),
        toward_sun_(glm::normalize(sun.toward)),
        clouds_(sky.clouds),
        drift_(static_cast<float>(0.004 * time)) {}

  // The light that it gives, by the height of a direction.
  HWY_INLINE Wide3 plain(const Wide& height) const {
    return mix(zenith_, horizon_, square(square(1 - saturate(height))));
  }
  // As it looks, with the clouds and the sun.
  Wide3 seen(const Wide3& direction) const { return clouded(direction) + glare(direction); }
  // With no sea under it, there is more sky and another layer of cloud.
  Wide3 all_round(const Wide3& direction) const {
    const Wide3 raised = choose(direction.y < 0, Wide3(direction.z, -direction.y, direction.x), direction);
    return mul_add(clouded(raised), mul_add(min(direction.y, 0), 0.45F, 1), glare(direction));
  }

 private:
  Wide3 clouded(const Wide3& direction) const {
    if (clouds_ <= 0) return plain(direction.y);
    // A layer that curves down to the horizon.
    const Wide reach = 1.7F / (max(direction.y, 0) + 0.16F);
    Wide2 at{mul_add(direction.x, reach, drift_), mul_add(direction.z, reach, drift_)};
    Wide depth = 1.1F * clouds_ - 0.62F;
    for (const float weight : {0.55F, 0.27F, 0.14F, 0.07F, 0.035F}) {
      depth += weight * flat_noise(at);
      at = {1.7F * at.x + 1.2F * at.y + 5.3F, 1.7F * at.y - 1.2F * at.x + 5.3F};
    }
    const Wide3 cloud = (0.8F * horizon_ + 0.085F * luminance(sun_)) * mix(1, 0.6F, smoothstep(0.12F, 0.6F, depth));
    return mix(plain(direction.y), cloud, smoothstep(0, 0.3F, depth) * smoothstep(0, 0.1F, direction.y));
  }

  // The sun, blurred as the waves would blur it, and its halo.
  HWY_INLINE Wide3 glare(const Wide3& direction) const {
    const Wide gap = length_squared(direction - toward_sun_);
    return sun_ * (0.16F * 0.003F / pi / square(0.003F + gap) + 0.04F * 0.1F / pi / square(0.1F + gap));
  }

  Rgb zenith_;
  Rgb horizon_;
  Rgb sun_;
  Vec3 toward_sun_;
  float clouds_;
  float drift_;
};

// Stars, and the faint band of a galaxy. They give no light.
inline Wide3 stars(const Wide3& direction) {
  const Wide band = 1 / square(1 + 14 * square(dot(direction, Vec3(0.45F, 0.8F, 0.4F))));
  const Wide dust = band > 0.02F ? solid_noise(direction * 4, 1) + 0.5F * solid_noise(direction * 11, 2) : 0;
  Wide3 light = mix(Rgb(0.004F, 0.006F, 0.014F), Rgb(0.016F, 0.01F, 0.014F), saturate(0.5F + dust)) *
                (max(0, band - 0.02F) * (1 + dust));
  // One in some cells of a grid through the sphere. Each is a soft spot, so that it never twinkles between pixels.
  for (const float cells : {28.0F, 75.0F}) {
    const Wide3 at = direction * cells;
    const Wide3 cell(floor(at.x), floor(at.y), floor(at.z));
    const Whole bits = scrambled(truncated(cell.x) * static_cast<int32_t>(0x8da6b343U) +
                                 truncated(cell.y) * static_cast<int32_t>(0xd8163841U) +
                                 truncated(cell.z) * static_cast<int32_t>(0xcb1ab31fU));
    const Wide3 place =
        cell + Vec3(0.3F) + Wide3(real(bits & 7), real(bits >> 3 & 7), real(bits >> 6 & 3)) * (0.4F / Vec3(7, 7, 3));
    const Wide size = unit_of(scrambled(bits));
    const Wide near = saturate(1 - length_squared(at - place) * (1 / square(std::min(0.3F, 0.0042F * cells))));
    light +=
        mix(Rgb(1, 0.8F, 0.6F), Rgb(0.7F, 0.85F, 1), unit_of(bits << 9)) *
        only(unit_of(bits) <= 0.16F + 0.3F * band, square(square(near)) * (0.08F + size * size * size) * (60 / cells));
  }
  return max(light, zeros);
}

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
