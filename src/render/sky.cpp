#include "render/sky.h"

#include "base/noise.h"

namespace throng::render {

Sky::Sky(const stage::Sky& sky, const stage::Sun& sun, double time)
    : zenith_(sky.color * sky.color * (0.8F / (luminance(sky.color) + 1e-12F))),
      horizon_(glm::mix(sky.color, Rgb(luminance(sky.color)), 0.1F) * 1.5F),
      sun_(sun.color * sun.irradiance),
      toward_sun_(glm::normalize(sun.toward)),
      clouds_(sky.clouds),
      drift_(static_cast<float>(0.004 * time)) {}

Rgb Sky::seen(Vec3 direction) const {
  Rgb light = plain(direction);
  if (clouds_ > 0 && direction.y > 0) {
    // A layer that curves down to the horizon.
    Vec2 at = Vec2(direction.x, direction.z) * (1.7F / (direction.y + 0.16F)) + drift_;
    float depth = 0;
    for (const float weight : {0.55F, 0.27F, 0.14F, 0.07F, 0.035F}) {
      depth += weight * noise(at);
      at = Vec2(1.7F * at.x + 1.2F * at.y, 1.7F * at.y - 1.2F * at.x) + 5.3F;
    }
    depth += 1.1F * clouds_ - 0.62F;
    const Rgb cloud =
        (0.8F * horizon_ + 0.085F * luminance(sun_)) * glm::mix(1.0F, 0.6F, smoothstep(0.12F, 0.6F, depth));
    light = glm::mix(light, cloud, smoothstep(0, 0.3F, depth) * smoothstep(0, 0.1F, direction.y));
  }
  const float gap = length_squared(direction - toward_sun_);
  // The sun, blurred as the waves would blur it, and its halo.
  for (const Vec2 glare : {Vec2(0.003F, 0.16F), Vec2(0.1F, 0.04F)})
    light += sun_ * (glare.y * glare.x / (pi * square(glare.x + gap)));
  return light;
}

}  // namespace throng::render
