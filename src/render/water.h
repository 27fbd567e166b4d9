#pragma once

#include "render/optics.h"
#include "render/sea.h"
#include "render/sky.h"

namespace throng::render {

// Where a ray that hits no body meets the surface, and parts in two.
struct Crossing {
  struct Leg {
    Ray ray;
    float share = 0;
    // What it brings back if it too hits no body.
    Rgb open{0};
    bool wet = false;
  };

  static constexpr float farthest = 300;

  // Infinite if it never does. In air, the first leg then has the sky.
  float distance = infinity;
  std::array<Leg, 2> legs{};

  // Whether a body could show along that leg.
  bool carries(size_t leg) const { return distance < farthest && legs[leg].share > 0.04F; }
  Rgb open() const { return legs[0].open * legs[0].share + legs[1].open * legs[1].share; }
};

// Open water in closed form. Daylight fades exponentially with depth, and the water sends a share of it on toward the
// viewer: an even glow that is brightest from above, and a beam that is brightest from the sun.
class Water {
 public:
  Water(const stage::Water& water, const stage::Sky& sky, const stage::Sun& sun, double time);

  const Sea& sea() const { return sea_; }
  // The sun's direction and irradiance just under the surface.
  Vec3 toward_sun() const { return toward_sun_; }
  Rgb sun() const { return sun_; }

  float depth(float height) const { return std::max(0.0F, sea_.level() - height); }
  // The share of daylight that is left after sinking so far.
  Rgb fade(float metres) const { return exponential(-attenuation_ * metres); }

  // How bright the sky's window is from one height, as a share of that from another. It is seen at a slant.
  Rgb window_fade(float height, float datum) const {
    return exponential(extinction_ * (1.1F * (depth(datum) - depth(height))));
  }

  // The waves' effect on the sun at a point, with a mean of one. The fine net averages out along
  // any ray, so the light in the water itself shows only the shafts.
  float caustic(Vec3 point) const {
    const Vec2 entry = entry_point(point);
    return glm::mix(1.0F, sea_.net(entry), caustics_) * glm::mix(1.0F, sea_.shafts(entry), shafts_);
  }
  float shaft(Vec3 point) const { return glm::mix(1.0F, sea_.shafts(entry_point(point)), shafts_); }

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

  // Only a ray straight from the camera sees the swell's height, the clouds and the sun itself.
  Crossing cross(const Ray& ray, bool direct) const;
  // What a body at some distance along a leg adds to the crossing's open light.
  Rgb added_by(const Crossing::Leg& leg, Rgb body, float distance) const;
  // That open light, averaged over the waves.
  Rgb mean_surface(Vec3 direction, bool from_air) const;

 private:
  static constexpr int glow_steps = 64;

  // A ray that climbs meets brighter water, which makes up for some of what it loses.
  Vec3 fading_rate(Vec3 direction) const { return glm::max(extinction_ - attenuation_ * direction.y, 1e-4F); }

  Vec2 entry_point(Vec3 point) const { return Vec2(point.x, point.z) + sun_slant_ * (sea_.level() - point.y); }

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

  Crossing::Leg dry_leg(Vec3 direction, float share, bool direct) const;
  Crossing::Leg wet_leg(Vec3 direction, float share) const;
  std::array<Crossing::Leg, 2> facet(Vec3 direction, Vec2 slope, bool from_air, bool direct) const;

  Sea sea_;
  Sky sky_;
  Vec3 extinction_;
  Vec3 attenuation_;
  float caustics_;
  float shafts_;
  float shaft_reach_;
  Vec3 toward_sun_;
  Vec2 sun_slant_;
  Rgb sun_;
  // By the height of the direction looked in, from straight down to straight up.
  std::array<Rgb, glow_steps> scatter_{};
  std::array<Rgb, glow_steps> glow_{};
};

}  // namespace throng::render
