#include "render/renderer.h"

#include "render/adaptive.h"
#include "render/overlay.h"
#include "render/reference.h"

namespace throng::render {

struct Renderer::Cache {
  Device device;
  Prototypes prototypes;
};

Renderer::Renderer(Quality quality, const layout::Layout& layout)
    : quality_(quality), grains_(layout.grains()), cache_(std::make_unique<Cache>()) {}

Renderer::~Renderer() = default;

void Renderer::render(const stage::Snapshot& snapshot, const Settings& settings, std::span<const Target> targets,
                      float weight, const Report& report) {
  const auto acuity_of = [&](layout::Grain grain) {
    return Acuity{snapshot.camera.position, static_cast<float>(grain.angle), static_cast<float>(grain.width)};
  };
  const Acuity finest = acuity_of(grains_.first);
  const Effort effort = Effort::of(quality_);
  const Cast cast(cache_->device, snapshot, finest, effort, cache_->prototypes);
  float glow = 0;
  for (const stage::Batch& batch : snapshot.batches) glow = std::max(glow, batch.material.glow);
  const Light light(snapshot.environment, snapshot.time, glow);
  const auto paint_with = [&](const auto& sampling) {
    const auto tile = [&](const layout::Projection& projection, const Rect& area) {
      return sampling.render(View(projection, snapshot.camera), area);
    };
    paint(targets, {sampling.tile_size, tile}, settings.glow, weight, report);
    draw_sketch(snapshot, finest, targets);
  };
  if (quality_ == Quality::reference) return paint_with(Reference{{cast, light}, settings});
  paint_with(Adaptive(cache_->device, cast, light, snapshot, finest, acuity_of(grains_.second), settings, effort));
}

}  // namespace throng::render
