#include "render/gatherer.h"

namespace throng::render {
namespace {

// A soft body's parts overlap, so its probe may start inside one. It does not see that from within.
Hit first_from_outside(const Cast& cast, Ray& ray) {
  Hit hit = cast.tracer().nearest(ray);
  for (int layer = 0; layer < 6 && hit && cast.actors()[hit.body].plump() && glm::dot(hit.facet, ray.direction) > 0;
       ++layer) {
    ray = past(ray, hit);
    hit = cast.tracer().nearest(ray);
  }
  return hit;
}

}  // namespace

Gathered Gatherer::gather(Vec3 position, Vec3 normal, int rays, uint32_t key, bool buried_in_soft) const {
  const Mat3 basis = basis_along(normal);
  const float share = 1 / static_cast<float>(rays);
  Gathered gathered;
  float open_light = 0;
  float all_light = 0;
  int inside = 0;
  for (int index = 0; index < rays; ++index) {
    constexpr int trial = 16;
    if (!buried_in_soft && index == trial && 2 * inside > trial && open_light + largest(gathered.light.bounced) == 0)
      return {{0}, gathered.nearest, gathered.closeness, true};
    Sampler sampler(key, static_cast<uint32_t>(index));
    Ray ray{position, 0.5F, basis * cosine_weighted(sampler.next())};
    const Hit hit = buried_in_soft ? first_from_outside(paths.cast, ray) : paths.cast.tracer().nearest(ray);
    const float brightness = luminance(sky.at(ray.direction)) + 1e-12F;
    all_light += brightness;
    if (!hit) {
      open_light += brightness;
      continue;
    }
    gathered.light.bounced += paths.arriving(ray, hit, bounces, sampler) * share;
    const Actor& actor = paths.cast.actors()[hit.body];
    // The dark under a soft body is its contact shadow.
    inside += !actor.plump() && glm::dot(actor.turn * hit.facet, ray.direction) > 0 ? 1 : 0;
    gathered.nearest = std::min(gathered.nearest, hit.distance);
    gathered.closeness += Vec2(1, actor.plump()) * (share / (hit.distance + 1e-9F));
  }
  gathered.light.open = open_light / all_light;
  return gathered;
}

SoftLight Gatherer::mirrored(Vec3 position, const Lobe& lobe, int rays) const {
  Vec4 sum(0);
  float total = 0;
  for (int index = 0; index < rays; ++index) {
    Sampler sampler(0, static_cast<uint32_t>(index));
    const Lobe::Draw draw = lobe.draw(lattice_point(index, rays));
    Ray ray{position, 0.5F, draw.direction};
    const Hit hit = first_from_outside(paths.cast, ray);
    sum += draw.share * (hit ? Vec4(paths.arriving(ray, hit, bounces, sampler), 0) : Vec4(0, 0, 0, 1));
    total += draw.share;
  }
  sum /= total + 1e-9F;
  return {sum.w, sum};
}

}  // namespace throng::render
