#include "live/viewer.h"

#include "job/progress.h"

namespace throng::live {
namespace {

constexpr render::Quality moving_quality = render::Quality::preview;

// What only a rehearsal draws: the things that act on the crowd unseen.
void sketch_helpers(const Performance& performance, stage::Snapshot& snapshot) {
  const config::Settings changed = performance.changed();
  for (const Spare& spare : performance.spares()) spare.sketch(changed, snapshot.camera.position, snapshot.sketch);
  for (const sim::Visitor& visitor : performance.world().company().visitors)
    if (visitor.distance < 1)
      sketch_ring(visitor.wall, visitor.outward, visitor.touching ? 0.2F : 0.08F,
                  visitor.touching ? stage::Sketch::yellow : Rgb(0.3F), snapshot.sketch);
}

Sitting sitting_of(Performance& performance, const std::optional<stage::Camera>& free_camera, bool debug) {
  const job::Scene& scene = performance.scene();
  const double time = performance.time();
  // A take has no end until it is kept, and should not open on black.
  media::GradePlan grade = scene.grade;
  grade.fade_in = grade.fade_out = 0;
  Sitting sitting{performance.snapshot(free_camera, debug), scene.render, grade.at(time, scene.duration),
                  free_camera ? job::OverlayPlans() : scene.overlays};
  for (auto& overlay : sitting.overlays) overlay.value.opacity = overlay.value.opacity_at(time);
  sketch_helpers(performance, sitting.snapshot);
  return sitting;
}

}  // namespace

double Budget::pixels() const { return fewest_pixels * std::pow(1.25, level_); }

void Budget::spent(double seconds, size_t pixels_made) {
  easy_run_ = seconds < easy_seconds ? easy_run_ + 1 : 0;
  if (seconds > hard_seconds) level_ = std::max(0, level_ - (seconds > 1.5 * hard_seconds ? 3 : 1));
  // It has all of the layout's if it made fewer than it might.
  if (easy_run_ < 3 || static_cast<double>(pixels_made) < pixels()) return;
  ++level_;
  easy_run_ = 0;
}

void Viewer::look_at(const Performance& performance, const Look& look) {
  Look next = look;
  if (next.orbit) next.screen.clear();
  static const auto free = free_layout();
  const auto layout = next.orbit ? free : performance.take().scene().layout;
  if (layout != layout_ || next.screen != look_.screen) {
    whole_ = std::make_unique<Easel>(*layout, next.screen);
    layout_ = layout;
    quick_.reset();
    renderer_.reset();
  }
  look_ = next;
}

std::optional<stage::Camera> Viewer::free_camera(Performance& performance) const {
  return look_.orbit ? std::optional(orbited(performance.camera(), *look_.orbit)) : std::nullopt;
}

std::optional<render::Ray> Viewer::ray(Performance& performance, Vec2 share) const {
  return whole_->ray(free_camera(performance).value_or(performance.camera()), share);
}

void Viewer::show(Performance& performance, int64_t ticket, bool stays, double other_seconds) {
  const auto began = std::chrono::steady_clock::now();
  refiner_.abandon();
  if (!quick_ || quick_pixels_ != budget_.pixels()) {
    quick_pixels_ = budget_.pixels();
    quick_ = std::make_unique<Easel>(*layout_, look_.screen, quick_pixels_);
    if (!renderer_) renderer_ = std::make_unique<render::Renderer>(moving_quality, quick_->layout());
    renderer_->fit(quick_->layout());
  }
  Sitting sitting = sitting_of(performance, free_camera(performance), look_.debug);
  const Shown shown{ticket, performance.step()};
  shown.post(pictures_, quick_->paint(*renderer_, sitting), *quick_, moving_quality, false);
  budget_.spent(other_seconds + job::seconds_since(began), quick_->pixels());
  if (stays) refiner_.start({std::move(sitting), layout_, look_.screen, shown});
}

}  // namespace throng::live
