#include "render/adaptive.h"

#include "render/penumbra.h"

namespace throng::render {
namespace {

// Pixels of blur beyond which a few moments show as grain.
constexpr float grainy_blur = 10;

std::optional<Shafts> shafts_for(const Cast& cast, const Light& light, Vec3 eye, const Effort& effort) {
  if (!light.water() || eye.y >= light.water()->sea().level() + 5) return std::nullopt;
  return Shafts(*light.water(), cast.tracer(), eye, effort.hasty());
}

int ring_for(const Effort& effort, const Shader& shader) {
  if (effort.edge_samples == 0) return 0;
  return shader.direct().has_penumbras() ? 1 + penumbra_reach : 1;
}

}  // namespace

Adaptive::Adaptive(const Device& device, const Cast& cast, const Light& frame_light, const stage::Snapshot& snapshot,
                   const Acuity& frame_acuity, const Acuity& coarsest, const Settings& settings,
                   const Effort& frame_effort, const Tally& frame_tally)
    : light(frame_light),
      tally(frame_tally),
      acuity(frame_acuity),
      effort(frame_effort),
      clear(settings.clear()),
      per_white(1 / light.white(acuity.eye.y)),
      shafts(shafts_for(cast, light, acuity.eye, effort)),
      shader(cast, light, snapshot, acuity, settings, effort, shafts ? &*shafts : nullptr),
      ring(ring_for(effort, shader)),
      tile_size(std::array{Int2(64, 32), Int2(128, 64), Int2(192, 128)}[std::min(ring, 2)] - 2 * ring),
      watch(device, cast, acuity, coarsest, effort),
      single(1, settings),
      edge(std::max(1, effort.edge_samples), settings),
      more(16, settings),
      noisy(std::max(1, effort.noisy_samples), settings) {
  if (light.glass() && largest(light.glass()->beam_color()) > 0) beams.emplace(light);
  for (const Actor& actor : cast.actors()) {
    const stage::Material& material = cast.material(actor);
    const std::vector<shape::Finish>& finishes = actor.prototype->body().finishes;
    const bool leafy = !finishes.empty() && finishes[0].translucency > 0;
    traits.push_back({travel(actor) > grainy_blur * acuity.footprint(actor.center()) ||
                          (actor.role == Role::crowd && material.mirror > 0),
                      actor.plump(), material.grain.has_value(), material.vivid() || actor.fine || leafy});
  }
  takes_chances =
      light.widest_source() > 0 || std::any_of(snapshot.batches.begin(), snapshot.batches.end(),
                                               [](const stage::Batch& batch) { return batch.material.mirror > 0; });
}

}  // namespace throng::render
