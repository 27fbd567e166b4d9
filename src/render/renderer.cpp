#include "render/renderer.h"

#include "render/adaptive.h"
#include "render/geometry.h"
#include "render/overlay.h"
#include "render/reference.h"
#include "render/sparing.h"

namespace throng::render {

struct Renderer::Cache {
  Device device;
  Prototypes prototypes;
};

Renderer::Renderer(Quality quality, const layout::Layout& layout)
    : quality_(quality), grains_(layout.grains()), cache_(std::make_unique<Cache>()) {}

Renderer::~Renderer() = default;

void Renderer::render(const stage::Snapshot& snapshot, const Settings& settings, std::span<const Target> targets,
                      float weight, const Report& report, const Context* context) {
  const auto acuity_of = [&](layout::Grain grain) {
    return Acuity{snapshot.camera.position, static_cast<float>(grain.angle), static_cast<float>(grain.width)};
  };
  const Acuity finest = acuity_of(grains_.first);
  const Effort effort = Effort::of(quality_);
  const std::optional<stage::Snapshot> less =
      effort.hasty() ? std::optional(spared(snapshot, finest, targets)) : std::nullopt;
  const stage::Snapshot& shown = less ? *less : snapshot;
  const Cast cast(cache_->device, shown, finest, effort, cache_->prototypes);
  float glow = 0;
  for (const stage::Batch& batch : shown.batches) glow = std::max(glow, batch.material.glow);
  const Light light(shown.environment, shown.time, glow);
  const Tally tally = context != nullptr ? Tally(settings, context->populations, cast, shown) : Tally();
  // Unless something shines, a halo is too faint to be worth its margin in a preview.
  const Glow spill = effort.hasty() && glow == 0 ? Glow{} : settings.glow;
  const auto paint_with = [&](const auto& sampling) {
    const auto tile = [&](const layout::Projection& projection, const Rect& area) {
      return sampling.render(View(projection, shown.camera), area);
    };
    paint(targets, {sampling.tile_size, tile, tally.passes()}, spill, weight, report);
  };
  if (quality_ == Quality::reference)
    paint_with(Reference{{cast, light}, settings, tally});
  else
    paint_with(
        Adaptive(cache_->device, cast, light, shown, finest, acuity_of(grains_.second), settings, effort, tally));
  draw_sketch(shown, finest, targets);
  if (context == nullptr) return;

  if (settings.wants(Extra::light))
    for (const Target& target : targets) add_base_pass(*target.image);
  if (weight < 0.5F) return;
  std::optional<Cast> next_cast;
  std::optional<Geometry::Frame> next;
  if (const std::optional<stage::Snapshot>& later = context->next) {
    const Acuity from_there{later->camera.position, finest.pixel_angle, finest.pixel_width};
    next.emplace(
        Geometry::Frame{*later, next_cast.emplace(cache_->device, *later, from_there, effort, cache_->prototypes)});
  }
  const Geometry geometry(settings, light, {shown, cast}, next);
  if (!geometry.passes().empty())
    paint(targets, {{128, 64}, std::bind_front(&Geometry::render, &geometry), geometry.passes(), false}, {}, 1, {});
}

}  // namespace throng::render
