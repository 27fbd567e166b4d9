#if defined(THRONG_RENDER_SIGHTING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_SIGHTING_INL_H
#undef THRONG_RENDER_SIGHTING_INL_H
#else
#define THRONG_RENDER_SIGHTING_INL_H
#endif

#include "render/eye.h"
#include "render/wide/light-inl.h"
#include "render/wide/skin-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// The sea's surface counts as flat and still, and so does a tank's wall with all that it mirrors.
inline void sight_backgrounds(const Light& light, const Rays& sights, const Wide& wet_depth, Lanes lanes,
                              Packet<Sighting>& found) {
  // So far off that only a turn of the camera moves it.
  constexpr float sky_distance = 1e5F;
  const Wide3 walls = light.entered(sights).at(wet_depth);
  const Lanes wet = light.under_water(sights.origin, lanes);
  const Wide distances = light.water() ? light.water()->sea().distance_to_level(sights, ~wet) : infinity;
  for (const size_t lane : lanes) {
    const Ray sight = sights[lane];
    const float distance = distances[lane];
    if (wet_depth[lane] > 0)
      found[lane] = {{}, glm::length(walls[lane] - sight.origin), walls[lane], -sight.direction};
    else if (distance < sky_distance)
      found[lane] = {{}, distance, sight.at(distance), wet.has(lane) ? -world_up : world_up};
    else
      found[lane] = {{}, Sighting::depth_of_nothing, sight.at(sky_distance), zeros};
  }
}

inline Packet<Sighting> sightings(const Cast& cast, const Light& light, const Rays& sights, Lanes lanes) {
  Packet<Sighting> found{};
  Rays rays = sights;
  Passage whole = Passage::none();
  for (int layer = 0; lanes; ++layer) {
    Passage passage = Passage::none();
    const Hits hits = light.look(cast.tracer(), rays, lanes, passage);
    whole = whole.then(passage);
    const Bodies bodies(cast, hits, hits.lanes.without(whole.mirrored));
    sight_backgrounds(light, sights, whole.depth, lanes.without(bodies.lanes), found);
    if (!bodies.lanes) break;
    const Surface surface = surface_of(cast, bodies, rays, 0);
    const Wide3 point = rays.at(hits.distance);
    const Wide depth = length(point - sights.origin);
    for (const size_t lane : bodies.lanes) found[lane] = {hits[lane], depth[lane], point[lane], surface.normal[lane]};
    lanes = layer < most_sheer_layers ? (surface.clear > 0.5F) | bodies.that_are(trait::of(Role::dust)) : Lanes();
    rays = past(rays, hits);
  }
  return found;
}

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
