#pragma once

#include "render/optics.h"
#include "render/troupe.h"
#include "render/waves.h"
#include "stage/environment.h"

namespace throng::render {

// What a camera ray has been through in a tank.
struct Passage {
  // If it hits no body, this has all that it sees.
  Veil veil;
  // The length of its first leg in the water, and whether it had more.
  float depth = 0;
  bool mirrored = false;

  Passage then(const Passage& further) const {
    return {veil.then(further.veil), depth + (mirrored ? 0 : further.depth), mirrored || further.mirrored};
  }
};

// A tank. Its glass is too thin to matter, so each side is a flat surface of water. A camera ray is bent on its way
// in, and then mirrored by the sides and the surface; what leaves the tank again sees only the sky. Any other ray
// goes straight, and ends on an even glow.
class Glass {
 public:
  Glass(const stage::Tank& tank, Rgb sky, double time);

  const Box& water() const { return water_; }
  Rgb ambient(Vec3 direction) const { return ambient_ * (0.55F + 0.9F * smoothstep(-0.2F, 1, direction.y)); }

  // The share of a source's light that comes down to a point. `sharp` multiplies the strength of the caustics.
  Rgb filter(Vec3 point, Vec3 toward, float sharp) const {
    const float depth = water_.high.y - point.y;
    const Rgb faded = exponential(-absorption_ * depth);
    if (sharp == 0) return faded;
    // The net takes some way to come into focus.
    return faded *
           glm::mix(1.0F, net_.light(on_floor(point, toward)), sharp * caustics_ * smoothstep(-0.1F, 0.35F, depth));
  }
  // The same for the light in the water itself, and what a metre of that sends to the eye.
  // Their pattern is drawn out from front to back, or a line of sight would average it away.
  float shaft(Vec3 point, Vec3 toward) const {
    return square(rays_.light(on_floor(point, toward) * Vec2(0.7F, 0.09F)));
  }
  Rgb beam_color() const { return beam_color_; }

  Ray entered(const Ray& ray) const;
  void follow(const Troupe& tracer, Packet<Ray>& rays, Lanes lanes, Packet<Hit>& hits, Packet<Passage>& passages) const;

 private:
  // The patterns are laid out on the floor, so they have the same size however high a lamp hangs.
  Vec2 on_floor(Vec3 point, Vec3 toward) const {
    return Vec2(point.x, point.z) - Vec2(toward.x, toward.z) * ((point.y - water_.low.y) / std::max(toward.y, 0.1F));
  }
  // Infinite if it does not enter.
  float distance_in(const Ray& ray) const;
  // Of the side that a point is on, pointing out. The surface's has its ripples.
  Vec3 outward_at(Vec3 point) const;
  // Each takes a ray that has come to the end of its reach, and starts its next leg. The second returns whether
  // there is one.
  void enter(Ray& ray, Passage& passage) const;
  bool rebound(Ray& ray, Passage& passage) const;

  Box water_;
  Vec3 absorption_;
  float haze_;
  Rgb tint_;
  Rgb ambient_;
  Rgb backing_;
  Rgb sky_;
  float steepness_;
  float caustics_;
  Rgb beam_color_;
  Waves net_;
  Waves rays_;
};

// A point that an eye would see, with no water, where it sees this one.
Vec3 apparent(const Box& water, Vec3 eye, Vec3 point);

}  // namespace throng::render
