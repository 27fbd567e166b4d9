#include "render/glass.h"

namespace throng::render {
namespace {

constexpr int most_legs = 6;

// The axis of the side that a point is nearest to, signed outward.
Vec3 side_at(const Box& box, Vec3 point) {
  const Vec3 offset = point - box.center();
  const int axis = largest_axis(glm::abs(offset) - 0.5F * box.size());
  return Mat3(1)[axis] * std::copysign(1.0F, offset[axis]);
}

Box just_within(const Box& box) {
  return box.grown(-1e-6F * (1 + largest(glm::abs(box.center())) + largest(box.size())));
}

}  // namespace

Glass::Glass(const stage::Tank& tank, Rgb sky, double time)
    : water_(tank.water()),
      absorption_(tank.absorption),
      haze_(tank.haze),
      tint_(tank.tint),
      ambient_(tank.ambient),
      backing_(tank.backing),
      sky_(sky),
      steepness_(0.022F * tank.ripples),
      caustics_(tank.caustics),
      beam_color_(0.02F * tank.shafts * tank.haze * glm::sqrt(tank.tint / (largest(tank.tint) + 1e-9F))),
      net_({.span = 0.75F, .tempo = 0.16F, .focus = 0.016F, .blur = 1}, Key(3), time),
      rays_({.span = 1.3F, .tempo = 0.06F, .focus = 0.011F, .blur = 3}, Key(4), time) {}

float Glass::distance_in(const Ray& ray) const {
  const Vec2 span = water_.span(ray.origin, inverse_of(ray.direction));
  if (span.x >= 0 && span.x < span.y) return span.x;
  return infinity;
}

Vec3 Glass::outward_at(Vec3 point) const {
  const Vec3 side = side_at(water_, point);
  if (side.y <= 0) return side;
  const Vec2 at(point.x, point.z);
  const Vec2 slope = steepness_ * (0.6F * net_.slope(at) + rays_.slope(at));
  return glm::normalize(Vec3(-slope.x, 1, -slope.y));
}

void Glass::enter(Ray& ray, Passage& passage) const {
  const Vec3 point = ray.at(ray.reach);
  const Parting parting = meet_water(ray.direction, -outward_at(point), true);
  passage.veil = {Rgb(1 - parting.mirror), sky_ * parting.mirror};
  ray.origin = just_within(water_).clamped(point);
  ray.direction = parting.bent;
}

Ray Glass::entered(const Ray& ray) const {
  Ray bent = ray;
  bent.reach = distance_in(ray);
  Passage passage;
  if (bent.reach < infinity) enter(bent, passage);
  bent.reach = infinity;
  return bent;
}

bool Glass::rebound(Ray& ray, Passage& passage) const {
  const Vec3 point = ray.at(ray.reach);
  const Vec3 outward = outward_at(point);
  if (outward.z == -1 || outward.y == -1) {
    const float height = (point.y - water_.low.y) / water_.size().y;
    passage.veil = passage.veil.then({Rgb(0), backing_ * (0.25F + 0.75F * height * height)});
    return false;
  }
  const Parting parting = meet_water(ray.direction, outward, false);
  // Ripples that lean toward the eye show the bright water under the lamps.
  if (outward.y > 0) {
    const float lean =
        glm::dot(Vec2(outward.x, outward.z), Vec2(ray.direction.x, ray.direction.z)) / (steepness_ + 1e-6F);
    passage.veil = passage.veil.then(
        {Rgb(1), glm::mix(tint_, ambient_, 0.4F) * (0.1F + 1.6F * square(smoothstep(-0.8F, 3, lean)))});
  }
  // A faint image fades out before it is dropped, so that it has no edge.
  const float followed = smoothstep(0.03F, 0.12F, parting.mirror);
  passage.veil = passage.veil.then({Rgb(parting.mirror * followed), sky_ * (1 - parting.mirror)});
  passage.mirrored = true;
  ray.origin = just_within(water_).clamped(point);
  ray.direction = parting.mirrored;
  // One that skims the ripples goes on to meet the next.
  if (outward.y > 0)
    ray.direction =
        glm::normalize(Vec3(ray.direction.x, -std::max(std::abs(ray.direction.y), 0.002F), ray.direction.z));
  return followed > 0;
}

void Glass::follow(const Troupe& tracer, Packet<Ray>& rays, Lanes lanes, Packet<Hit>& hits,
                   Packet<Passage>& passages) const {
  Lanes wet;
  for (const size_t lane : lanes) {
    passages[lane] = {};
    wet.add(lane, water_.contains(rays[lane].origin));
  }
  const Lanes dry = lanes.without(wet);
  for (const size_t lane : dry) rays[lane].reach = distance_in(rays[lane]);
  tracer.nearest(rays, dry, hits);
  for (const size_t lane : dry) {
    if (hits[lane]) continue;
    wet.add(lane, rays[lane].reach < infinity);
    if (wet.has(lane))
      enter(rays[lane], passages[lane]);
    else
      passages[lane].veil = {Rgb(0), sky_};
  }

  for (int leg = 1; !wet.empty(); ++leg) {
    for (const size_t lane : wet)
      rays[lane].reach = std::max(0.0F, water_.span(rays[lane].origin, inverse_of(rays[lane].direction)).y);
    tracer.nearest(rays, wet, hits);
    Lanes going;
    for (const size_t lane : wet) {
      Passage& passage = passages[lane];
      const float distance = std::min(hits[lane].distance, rays[lane].reach);
      const Rgb kept = exponential(-(absorption_ + haze_) * distance);
      passage.veil = passage.veil.then({kept, tint_ * haze_ * (1.0F - kept) / (absorption_ + haze_ + 1e-6F)});
      if (leg == 1) passage.depth = distance;
      if (!hits[lane]) going.add(lane, leg < most_legs && rebound(rays[lane], passage));
    }
    wet = going;
  }
}

Vec3 apparent(const Box& water, Vec3 eye, Vec3 point) {
  if (water.contains(eye) || !water.contains(point)) return point;
  const Vec3 outward = side_at(water, eye + (point - eye) * water.span(eye, inverse_of(point - eye)).x);
  const float deep = 0.5F * glm::dot(water.size(), glm::abs(outward)) - glm::dot(point - water.center(), outward);
  // It seems nearer to the side, by the ratio of the tangents of the ray's two angles. A few rounds settle that.
  Vec3 seems = point;
  for (int round = 0; round < 4; ++round) {
    const float cosine = std::abs(glm::dot(normalize_or(seems - eye, outward), outward));
    seems = point + outward * (deep * (1 - cosine / std::sqrt(square(refractive_index) - 1 + square(cosine))));
  }
  return seems;
}

}  // namespace throng::render
