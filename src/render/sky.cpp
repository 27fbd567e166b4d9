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

Rgb Sky::all_round(Vec3 direction) const {
  if (direction.y >= 0) return seen(direction);
  return clouded({direction.z, -direction.y, direction.x}) * (1 + 0.45F * direction.y) + glare(direction);
}

Rgb Sky::clouded(Vec3 direction) const {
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
  return light;
}

Rgb Sky::glare(Vec3 direction) const {
  Rgb light(0);
  const float gap = length_squared(direction - toward_sun_);
  // The sun, blurred as the waves would blur it, and its halo.
  for (const Vec2 spot : {Vec2(0.003F, 0.16F), Vec2(0.1F, 0.04F)})
    light += sun_ * (spot.y * spot.x / (pi * square(spot.x + gap)));
  return light;
}

Rgb stars(Vec3 direction) {
  const float lane = glm::dot(direction, Vec3(0.45F, 0.8F, 0.4F));
  const float band = 1 / square(1 + 14 * lane * lane);
  const float dust = band > 0.02F ? noise(direction * 4.0F, 1) + 0.5F * noise(direction * 11.0F, 2) : 0;
  Rgb light = glm::mix(Rgb(0.004F, 0.006F, 0.014F), Rgb(0.016F, 0.01F, 0.014F), saturate(0.5F + dust)) *
              (std::max(0.0F, band - 0.02F) * (1 + dust));
  // One in some cells of a grid through the sphere. Each is a soft spot, so that it never twinkles between pixels.
  for (const float cells : {28.0F, 75.0F}) {
    const Vec3 at = direction * cells;
    const Int3 cell(floor_to_int(at.x), floor_to_int(at.y), floor_to_int(at.z));
    const uint32_t bits = scramble(cell.x * 0x8da6b343U + cell.y * 0xd8163841U + cell.z * 0xcb1ab31fU);
    if (unit_float(bits) > 0.16F + 0.3F * band) continue;
    const Vec3 place = Vec3(cell) + 0.3F + 0.4F * Vec3(bits & 7U, bits >> 3U & 7U, bits >> 6U & 3U) / Vec3(7, 7, 3);
    const float size = unit_float(scramble(bits));
    const float near = saturate(1 - length_squared(at - place) / square(std::min(0.3F, 0.0042F * cells)));
    light += glm::mix(Rgb(1, 0.8F, 0.6F), Rgb(0.7F, 0.85F, 1), unit_float(bits << 9U)) *
             (square(square(near)) * (0.08F + size * size * size) * 60 / cells);
  }
  return glm::max(light, 0.0F);
}

}  // namespace throng::render
