#pragma once

#include "base/color.h"
#include "render/sampling.h"

namespace throng::render {

// How a rough mirror spreads one view over the hemisphere. It is GGX's bell about the mirror direction, less the
// bell's own image below the horizon. That fades to nothing at the horizon and has a closed-form total, so no light
// is lost or gained; and one blurred map of the sky serves every view.
class Lobe {
 public:
  Lobe() = default;
  // `toward_viewer` must lie above the surface.
  Lobe(Vec3 normal, Vec3 toward_viewer, float roughness)
      : normal_(normal),
        rise_(glm::dot(normal, toward_viewer)),
        axis_(2 * rise_ * normal - toward_viewer),
        spread_(spread(roughness)) {}

  static float spread(float roughness) { return square(std::clamp(square(roughness), 0.002F, 0.9F)); }
  // Over the whole sphere this integrates to one. `gap` is the squared sine of half the angle from its middle.
  static float bell(float spread, float gap) { return spread / (4 * pi * square(spread + (1 - spread) * gap)); }

  Vec3 normal() const { return normal_; }
  Vec3 axis() const { return axis_; }
  float rise() const { return rise_; }
  void roughen_to(float least) { spread_ = std::max(spread_, spread(least)); }

  // The share of the light from a direction that reaches the viewer, for each steradian.
  float weight(Vec3 toward_light) const {
    const Vec2 pair = bells(toward_light);
    return std::max(0.0F, pair.x - pair.y) / total();
  }

  struct Draw {
    Vec3 direction;
    // Its weight over its probability.
    float share;
  };

  Draw draw(Vec2 even) const {
    const float gap = spread_ * even.x / (1 - (1 - spread_) * even.x);
    Vec3 direction = basis_along(axis_) * on_cone(1 - 2 * std::min(gap, 1.0F), even.y);
    direction -= normal_ * (2 * std::min(0.0F, glm::dot(direction, normal_)));
    const Vec2 pair = bells(direction);
    return {direction, std::max(0.0F, pair.x - pair.y) / ((pair.x + pair.y) * total())};
  }

  // Where most of its light comes from. Near the horizon that is above the mirror direction.
  Vec3 middle() const { return glm::normalize(axis_ + normal_ * (std::sqrt(square(rise_) + 4 * spread_) - rise_)); }

 private:
  Vec2 bells(Vec3 direction) const {
    const float gap = 0.25F * length_squared(direction - axis_);
    return {bell(spread_, gap), bell(spread_, gap + std::max(0.0F, glm::dot(direction, normal_)) * rise_)};
  }
  float total() const { return (1 - spread_) * rise_ / std::sqrt(4 * spread_ + square((1 - spread_) * rise_)); }

  Vec3 normal_;
  float rise_;
  Vec3 axis_;
  float spread_;
};

// A point that a ray has hit, as every quality shades it.
struct Surface {
  // Just clear of the surface: where further rays start.
  Vec3 position;
  // For shading; on the viewer's side.
  Vec3 normal;
  // The shares of light that it scatters and that it mirrors. The lobe is set only if it mirrors.
  Rgb matte;
  Rgb mirror;
  Lobe lobe;
  // Whether the viewer is on the side that the vertices' normals point away from.
  bool back;
  // As in its Material.
  float milkiness;
  // The normal without the fine bumps.
  Vec3 smooth;
  // The share of the light that passes straight through, which all the other shares leave out of account.
  float clear = 0;
  // Of a thin sheet: the share of the light on its far side that it scatters to this one, and a position over there.
  Rgb through{0};
  Vec3 behind{0};
  // The radiance that it gives off.
  Rgb glow{0};

  bool thin() const { return largest(through) > 0; }
  // As the light behind it meets it.
  Surface far_side() const { return {behind, -normal, through, Rgb(0), {}, !back, 0, -smooth}; }
  Vec3 start_toward(Vec3 direction) const { return thin() && glm::dot(normal, direction) < 0 ? behind : position; }
  bool mirrors() const { return largest(mirror) > 0; }

  // The radiance toward the viewer for a unit of irradiance from one direction.
  Rgb response(Vec3 toward_light) const {
    const float cosine = glm::dot(normal, toward_light);
    if (cosine <= 0) return through * (-cosine / pi);
    return matte * (cosine / pi) + (mirrors() ? mirror * lobe.weight(toward_light) : Rgb(0));
  }
};

}  // namespace throng::render
