#pragma once

#include <bit>

#include "render/tracer.h"
#include "render/waves.h"
#include "stage/environment.h"

namespace throng::render {

// e to each power, to five figures: several times quicker than three calls of std::exp.
inline Rgb exponential(Vec3 powers) {
  const std::array given{powers.x, powers.y, powers.z, 0.0F};
  std::array<float, 4> result{};
#pragma omp simd
  for (size_t lane = 0; lane < 4; ++lane) {
    const float doublings = std::min(std::max(given[lane] * std::numbers::log2e_v<float>, -100.0F), 100.0F);
    const int biased = static_cast<int>(doublings + 127.5F);
    const float x = (doublings - static_cast<float>(biased - 127)) * std::numbers::ln2_v<float>;
    result[lane] = std::bit_cast<float>(biased << 23) * (1 + x * (1 + x * (0.5F + x * (0.16767F + x * 0.041667F))));
  }
  return {result[0], result[1], result[2]};
}

// What the water does to light on its way along a ray.
struct Veil {
  Rgb kept{1};
  Rgb added{0};

  Rgb over(Rgb behind) const { return added + kept * behind; }
};

// Open water in closed form. Daylight fades exponentially with depth, and the water sends a share of it on toward the
// viewer: an even glow that is brightest from above, and a beam that is brightest from the sun.
class Water {
 public:
  Water(const stage::Water& water, const stage::Sky& sky, const stage::Sun& sun, double time);

  // The sun's direction and irradiance just under the surface.
  Vec3 toward_sun() const { return toward_sun_; }
  Rgb sun() const { return sun_; }

  float depth(float height) const { return std::max(0.0F, surface_ - height); }
  // The share of daylight that is left after sinking so far.
  Rgb fade(float metres) const { return exponential(-attenuation_ * metres); }

  // The waves' effect on the sun at a point, with a mean of one. The fine net averages out along
  // any ray, so the light in the water itself shows only the shafts.
  float caustic(Vec3 point) const {
    const Vec2 entry = entry_point(point);
    return glm::mix(1.0F, ripples_.light(entry), caustics_) * glm::mix(1.0F, swell_.light(entry), shafts_);
  }
  float shaft(Vec3 point) const { return glm::mix(1.0F, swell_.light(entry_point(point)), shafts_); }

  float distance_to_surface(const Ray& ray) const {
    return ray.direction.y > 1e-6F ? depth(ray.origin.y) / ray.direction.y : infinity;
  }

  // `sunlit` is the mean, along the ray, of the shafts and of the bodies' shadows.
  Veil veil(const Ray& ray, float distance, float sunlit) const {
    const Vec3 rate = fading_rate(ray.direction);
    const Vec3 thickness = rate * std::min(distance, 1e9F);
    return {exponential(-extinction_ * std::min(distance, 1e9F)),
            source(ray.direction, sunlit) * fade(depth(ray.origin.y)) * (1.0F - exponential(-thickness)) / rate};
  }

  // That mean is taken out to this distance, with a weight that falls at this rate.
  float shaft_reach() const { return shaft_reach_; }
  float shaft_falloff(Vec3 direction) const { return fading_rate(direction).g; }

  // The underside of the surface, where a ray meets it. The sun itself is left out unless it is looked at directly.
  Rgb surface(const Ray& ray, float distance, bool direct) const;
  // The same, averaged over the waves.
  Rgb mean_surface(Vec3 direction) const;

 private:
  static constexpr int glow_steps = 64;

  // A ray that climbs meets brighter water, which makes up for some of what it loses.
  Vec3 fading_rate(Vec3 direction) const { return glm::max(extinction_ - attenuation_ * direction.y, 1e-4F); }

  Vec2 entry_point(Vec3 point) const { return Vec2(point.x, point.z) + sun_slant_ * (surface_ - point.y); }

  Rgb source(Vec3 direction, float sunlit) const {
    constexpr float forward = 0.55F;
    const float step = saturate(0.5F + 0.5F * direction.y) * (glow_steps - 1.001F);
    const auto below = static_cast<size_t>(step);
    const float share = step - static_cast<float>(below);
    const float turn = 1 + forward * forward - 2 * forward * glm::dot(direction, toward_sun_);
    const float phase = (1 - forward * forward) / (4 * pi * turn * std::sqrt(turn));
    return glm::mix(scatter_[below], scatter_[below + 1], share) *
           (glow_[below] * (1 - share) + glow_[below + 1] * share + sun_ * (phase * sunlit));
  }

  Rgb facet(Vec3 direction, Vec2 slope, bool direct) const;

  float surface_;
  Vec3 extinction_;
  Vec3 attenuation_;
  float steepness_;
  float caustics_;
  float shafts_;
  float shaft_reach_;
  Rgb sky_;
  Vec3 toward_sun_in_air_;
  Vec3 toward_sun_;
  Vec2 sun_slant_;
  Rgb sun_;
  // By the height of the direction looked in, from straight down to straight up.
  std::array<Rgb, glow_steps> scatter_{};
  std::array<Rgb, glow_steps> glow_{};
  Waves ripples_;
  Waves swell_;
};

}  // namespace throng::render
