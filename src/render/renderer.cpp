#include "render/renderer.h"

#include "render/geometry.h"
#include "render/overlay.h"
#include "render/sparing.h"

namespace throng::render {

struct Renderer::Cache {
  Device device;
  Prototypes prototypes;
};

Renderer::Renderer(Quality quality, const layout::Layout& layout)
    : quality_(quality), cache_(std::make_unique<Cache>()) {
  fit(layout);
}

Renderer::~Renderer() = default;

void Renderer::fit(const layout::Layout& layout) {
  grains_ = layout.grains();
  pixels_ = 0;
  for (const layout::Screen& screen : layout.screens) pixels_ += screen.bounds().area();
}

void Renderer::render(const stage::Snapshot& snapshot, const Settings& settings, std::span<const Target> targets,
                      float weight, const Report& report, const Context* context) {
  const auto acuity_of = [&](layout::Grain grain) {
    return Acuity{snapshot.camera.position, static_cast<float>(grain.angle), static_cast<float>(grain.width)};
  };
  const Acuity finest = acuity_of(grains_.first);
  const Effort effort = Effort::of(quality_, pixels_);
  const std::optional<stage::Snapshot> less =
      effort.hasty() ? std::optional(spared(snapshot, finest, targets)) : std::nullopt;
  const stage::Snapshot& shown = less ? *less : snapshot;
  const Cast cast(cache_->device, shown, finest, effort, cache_->prototypes);
  const Tally tally = context != nullptr ? Tally(settings, context->populations, cast, shown) : Tally();
  const Sitting sitting{cache_->device, shown, cast, settings, quality_, effort, finest, acuity_of(grains_.second),
                        tally};
  const std::unique_ptr<const Eye> eye = open_eye(sitting);
  // Unless something shines, a halo is too faint to be worth its margin in a preview.
  const Glow spill = effort.hasty() && sitting.glow() == 0 ? Glow{} : settings.glow;
  const auto tile = [&](const layout::Projection& projection, const Rect& area) {
    return eye->render(View(projection, shown.camera), area);
  };
  paint(targets, {eye->tile_size(), tile, tally.passes()}, spill, weight, report);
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
  const Geometry geometry(settings, *eye, {shown, cast}, next);
  if (!geometry.passes().empty())
    paint(targets, {{128, 64}, std::bind_front(&Geometry::render, &geometry), geometry.passes(), false}, {}, 1, {});
}

}  // namespace throng::render
