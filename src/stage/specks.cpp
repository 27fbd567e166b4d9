#include "stage/specks.h"

#include "base/random.h"
#include "shape/particles.h"

namespace throng::stage {

Batch specks(const Water& water, Vec3 eye, double open, double close) {
  constexpr float reach = 3.5F;
  static const auto grain = std::make_shared<const shape::Body>(shape::grain());
  Batch batch{grain, {Rgb(0.85F, 0.85F, 0.75F), 0.3F, 0.7F}, {}, true};
  const auto count = static_cast<uint32_t>(water.specks * 8 * reach * reach * reach);
  for (uint32_t id = 0; id < count; ++id) {
    const Key key = Key(id).with("speck");
    const glm::dvec3 velocity(water.current + 0.012F * key.with("drift").on_sphere());
    // The specks repeat through all space; each is drawn at its copy nearest to the eye.
    const glm::dvec3 cells = glm::dvec3(key.in_cube()) + (velocity * open - glm::dvec3(eye)) / (2.0 * reach);
    const Vec3 offset = Vec3(glm::fract(cells) - 0.5) * (2 * reach);
    const float distance = glm::length(offset);
    // They shrink away at the edge of reach, at the lens and at the surface, so that none pops.
    const float presence = smoothstep(reach, 0.7F * reach, distance) * smoothstep(0.2F, 0.6F, distance) *
                           smoothstep(0, 0.2F, water.surface - eye.y - offset.y);
    if (presence < 0.02F) continue;
    const float radius = presence * (0.0007F + 0.0016F * square(square(key.with("size").uniform())));
    const Pose pose{{eye + offset, glm::quat_cast(basis_along(key.with("turn").on_sphere())), radius}, {}};
    Instance& speck = batch.instances.emplace_back(Instance{pose, pose, id});
    speck.close.placement.position += Vec3(velocity * (close - open));
  }
  return batch;
}

}  // namespace throng::stage
