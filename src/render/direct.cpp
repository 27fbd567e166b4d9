#include "render/direct.h"

namespace throng::render {
namespace {

// On a small body a penumbra is too narrow to show grain, and on a large animal only a wide source makes one.
bool shows_penumbra(const Actor& actor, float radius) {
  return actor.broad() ? radius > 0 : actor.role == Role::giant && radius > 0.015F;
}

// Where a lane's own shadow ray starts.
Ray shadow_ray(const DirectLight::Work& work, const DirectLight::Spot& spot, size_t lane, const Light::Aim& aim,
               Vec2 in_disc) {
  const Ray& own = work.samples.rays[lane];
  const Vec3 toward = aim.toward(in_disc);
  return {own.at(work.hits[lane].distance) + (spot.surface.start_toward(toward) - spot.point), own.time, toward,
          aim.distance};
}

}  // namespace

DirectLight::DirectLight(const Cast& cast, const Light& light, const Acuity& acuity, const Effort& effort,
                         const Shafts* shafts)
    : cast_(cast),
      light_(light),
      acuity_(acuity),
      crowd_shadows_(effort.hasty() ? shafts : nullptr),
      splits_glints_(effort.noisy_samples > 0),
      per_white_(1 / light.white(acuity.eye.y)) {
  for (size_t level = 0; level < discs_.size(); ++level)
    for (int index = 0, count = effort.penumbra_rays >> level; index < count; ++index)
      discs_[level].push_back(in_unit_disc(lattice_point(index, count)));
}

bool DirectLight::has_penumbras() const {
  return std::any_of(cast_.actors().begin(), cast_.actors().end(),
                     [widest = light_.widest_source()](const Actor& actor) { return shows_penumbra(actor, widest); });
}

bool DirectLight::splits_glints(const Actor& actor) const {
  return splits_glints_ && actor.role == Role::crowd && cast_.material(actor).mirror > 0;
}

bool DirectLight::make_offer(size_t source, const Spot& spot, const Patch& patch, Offer& offer) const {
  const Light::Aim& aim = offer.aim = light_.aim(source, spot.point, spot.wet);
  if (aim.share == 0) return false;
  const Actor& actor = cast_.actors()[patch.body];
  const Surface& surface = spot.surface;
  const float cosine = glm::dot(surface.normal, aim.basis[2]);
  offer.soft = shows_penumbra(actor, aim.radius);
  // A wide source may be setting behind the surface, and is wider than a glint.
  if (offer.soft && (surface.mirrors() || std::abs(cosine) < aim.radius)) {
    offer.response = Rgb(0);
    for (const Vec2 point : {Vec2(0.707F, 0), Vec2(-0.354F, 0.612F), Vec2(-0.354F, -0.612F)})
      offer.response += surface.response(aim.toward(point)) / 3.0F;
  } else {
    offer.response = surface.response(aim.basis[2]);
  }
  // Lit from behind, a huddle whose middle is in shade may still have a blazing rim.
  const bool rim = patch.rays > 1 && splits_glints(actor) && cosine > -0.5F;
  if (largest(offer.response) == 0 && !rim) return false;
  offer.irradiance = light_.irradiance(source, aim, spot.point, spot.wet);
  return true;
}

// A source on a patterned mirror changes by orders of magnitude within a pixel, so there each lit ray is shaded by
// itself.
void DirectLight::add_lit(const Work& work, Lanes lit, const Offer& offer, Patch& patch) const {
  const float shade = luminance(patch.radiance);
  const bool glinting = patch.rays > 1 && splits_glints(cast_.actors()[patch.body]);
  const float share = 1 / static_cast<float>(patch.rays);
  // Of how much it adds to the square root of the light: the sum, and the sum of squares.
  Vec2 looks(0);
  const auto add = [&](Rgb light, float rays) {
    const float look = std::sqrt(shade + luminance(light)) - std::sqrt(shade);
    looks += Vec2(look, look * look) * rays;
    patch.radiance += light * (rays * share);
  };
  if (!glinting) add(offer.irradiance * offer.response, static_cast<float>(lit.count()));
  for (const size_t lane : glinting ? lit : Lanes()) {
    const Ray& ray = work.samples.rays[lane];
    const Hit& hit = work.hits[lane];
    const Surface surface = cast_.surface(ray, hit, work.sharpness * acuity_.footprint(ray.at(hit.distance)));
    add(offer.irradiance * surface.response(offer.aim.basis[2]), 1);
  }
  patch.variance += std::max(0.0F, looks.y * share - square(looks.x * share));
}

// The starker the shadow, and the more of its pixel the patch is, the more rays.
void DirectLight::add_penumbra(const Work& work, const Spot& spot, const Offer& offer, Patch& patch) const {
  const float shade = luminance(patch.radiance) * per_white_;
  const float contrast =
      (std::sqrt(shade + luminance(offer.irradiance * offer.response) * per_white_) - std::sqrt(shade)) *
      static_cast<float>(patch.rays) / static_cast<float>(work.pixel_lanes);
  const std::vector<Vec2>& disc = discs_[contrast > 0.25F ? 0 : contrast > 0.08F ? 1 : 2];
  const Vec2 turn = normalize_or(Vec3(work.samples.chances[patch.lane].source, 0), {1, 0, 0});
  Rgb sum(0);
  Lanes starts;
  for (size_t first = 0; first < disc.size(); first += packet_size) {
    const Lanes lanes = Lanes::first(std::min(packet_size, disc.size() - first));
    Packet<Ray> rays;
    for (const size_t lane : lanes) {
      if (starts.empty()) starts = spot.lanes;
      const Vec2 point = disc[first + lane];
      rays[lane] = shadow_ray(work, spot, *starts, offer.aim,
                              {point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x});
      ++starts;
    }
    for (const size_t lane : lanes.without(cast_.tracer().blocked(rays, lanes)))
      sum += spot.surface.response(rays[lane].direction);
  }
  patch.radiance += offer.irradiance * sum / static_cast<float>(disc.size());
}

void DirectLight::add_source(const Work& work, size_t source, Patches& patches) const {
  const uint32_t bit = 1U << source;
  Packet<Offer> offers;
  Lanes offered;
  Packet<Ray> rays;
  Lanes traced;
  for (const size_t index : work.patches) {
    const Spot& spot = work.spots[index];
    Patch& patch = patches.all[index];
    if (!make_offer(source, spot, patch, offers[index])) continue;
    if (crowd_shadows_ != nullptr && spot.wet && light_.is_sun(source) &&
        cast_.actors()[patch.body].role == Role::crowd) {
      patch.radiance += offers[index].irradiance * offers[index].response * crowd_shadows_->sunlit(spot.point);
      continue;
    }
    if (offers[index].soft && (work.samples.chances[patch.lane].doubts & bit) != 0) {
      add_penumbra(work, spot, offers[index], patch);
      continue;
    }
    offered.add(index);
    for (const size_t lane : spot.lanes) {
      rays[lane] = shadow_ray(work, spot, lane, offers[index].aim, work.samples.chances[lane].source);
      traced.add(lane);
    }
  }

  const Lanes dark = cast_.tracer().blocked(rays, traced);
  for (const size_t index : offered) {
    Patch& patch = patches.all[index];
    const Lanes lit = work.spots[index].lanes.without(dark);
    if (!lit.empty()) add_lit(work, lit, offers[index], patch);
    if (!offers[index].soft) continue;
    if (!lit.empty()) patch.seen |= bit;
    if (lit.count() < patch.rays) patch.hidden |= bit;
  }
}

void DirectLight::add(const Work& work, Patches& patches) const {
  for (size_t source = 0; source < light_.sources(); ++source) add_source(work, source, patches);
}

}  // namespace throng::render
