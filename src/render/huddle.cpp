#include "render/huddle.h"

namespace throng::render {
namespace {

// Squared cosines between facets. A smooth body hides the angle between its own, but less so if it is a mirror.
constexpr float smooth_agreement = 0.7F;
constexpr float mirror_agreement = 0.9F;
constexpr float faceted_agreement = 0.98F;

// In pixels. Sharp markings blur as a body moves, so it is less for a wing, or a fish that is watched closely.
float widest_on(const Actor& actor, const stage::Material& material) {
  if (actor.fine) return 0.2F;
  return material.vivid() && actor.prototype->body().markings ? 0.65F : 3;
}

// A soft body's parts each have one.
Rgb color_of(const Actor& actor, const Hit& hit) {
  const shape::Body& body = actor.prototype->body();
  return body.strands ? body.strands->colors[hit.triangle] : body.mesh.colors[body.mesh.triangles[hit.triangle][0]];
}

int finish_of(const Actor& actor, const Hit& hit) {
  const shape::Mesh& mesh = *actor.form->mesh;
  return mesh.finishes.empty() ? 0 : mesh.finishes[hit.triangle];
}

}  // namespace

Huddles::Huddles(const Cast& cast, const Light& light, const Acuity& acuity)
    : cast_(cast), light_(light), acuity_(acuity) {}

Huddle Huddles::of_misses(const Packet<Ray>& rays, const Packet<Hit>& hits, Lanes lanes) const {
  Huddle huddle = Huddle::of(*lanes);
  if (light_.glass()) return huddle;
  // The sky is smooth, but a nearby surface has sharp ripples.
  const std::optional<Water>& water = light_.water();
  const bool wet = light_.under_water(rays[*lanes].origin);
  if (water && water->sea().distance_to_level(rays[*lanes], !wet) < (wet ? 0.8F * water->shaft_reach() : infinity))
    return huddle;
  for (const size_t lane : lanes) huddle.lanes.add(lane, !hits[lane]);
  huddle.size = huddle.lanes.count();
  return huddle;
}

Huddle Huddles::first_of(const Packet<Ray>& rays, const Packet<Hit>& hits, Lanes lanes) const {
  const size_t first = *lanes;
  const Hit& lead = hits[first];
  if (!lead) return of_misses(rays, hits, lanes);
  const Actor& actor = cast_.actors()[lead.body];
  const Vec3 velocity = actor.instance->close.placement.position - actor.instance->open.placement.position;
  const Vec3 anchor = rays[first].at(lead.distance);
  const float reach_squared = square(widest_on(actor, cast_.material(actor)) * acuity_.footprint(anchor));
  const float rounded = cast_.material(actor).mirror > 0 ? mirror_agreement : smooth_agreement;
  const float agreement = (actor.prototype->body().smooth ? rounded : faceted_agreement) * length_squared(lead.facet);

  Huddle huddle = Huddle::of(first);
  Packet<Vec3> offsets;
  offsets[first] = Vec3(0);
  Vec3 sum(0);
  for (const size_t lane : lanes.without(huddle.lanes)) {
    const Hit& hit = hits[lane];
    if (hit.body != lead.body || (actor.plump() && color_of(actor, hit) != color_of(actor, lead))) continue;
    if (finish_of(actor, hit) != finish_of(actor, lead)) continue;
    const float facing = glm::dot(hit.facet, lead.facet);
    // Where it is on the body, which has moved between the two moments.
    const Vec3 offset = rays[lane].at(hit.distance) - anchor - velocity * (rays[lane].time - rays[first].time);
    if (facing * std::abs(facing) <= agreement * length_squared(hit.facet) || length_squared(offset) > reach_squared)
      continue;
    huddle.lanes.add(lane);
    ++huddle.size;
    sum += offsets[lane] = offset;
  }
  if (huddle.size == 1) return huddle;

  const float share = 1 / static_cast<float>(huddle.size);
  float nearest = infinity;
  float spread = 0;
  for (const size_t lane : huddle.lanes) {
    const float gap = length_squared(offsets[lane] - sum * share);
    spread += gap;
    // The pattern is symmetric, so without a margin rounding would choose between two lanes, and fray an edge.
    if (gap > 0.98F * nearest) continue;
    huddle.middle = lane;
    nearest = gap;
  }
  huddle.width = 1.5F * std::sqrt(spread * share);
  return huddle;
}

}  // namespace throng::render
