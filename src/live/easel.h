#pragma once

#include "job/framing.h"
#include "job/overlays.h"
#include "live/command.h"
#include "render/ray.h"
#include "render/renderer.h"

namespace throng::live {

// What a picture is made from.
struct Sitting {
  stage::Snapshot snapshot;
  render::Settings settings;
  media::Grade grade;
  // With their opacities at that moment.
  job::OverlayPlans overlays;
};

// The layout, or one of its screens, at some size.
class Easel {
 public:
  // With at least so many pixels, but no more than the layout has. Throws InputError.
  Easel(const layout::LayoutPlan& plan, const std::string& screen,
        double pixels = std::numeric_limits<double>::infinity());
  Easel(const Easel&) = delete;
  Easel& operator=(const Easel&) = delete;

  const layout::Layout& layout() const { return layout_; }
  const job::Picture& picture() const { return framing_.picture(); }
  // Those that are traced, which leaves out the canvas between screens.
  size_t pixels() const;

  // Through a point at shares of the picture's width and height. Nothing if that is on no screen.
  std::optional<render::Ray> ray(const stage::Camera& camera, Vec2 share) const;
  // As a JPEG.
  std::string paint(render::Renderer& renderer, const Sitting& sitting, const render::Report& report = {});

 private:
  double scale_;
  layout::Layout layout_;
  job::Framing framing_;
  // Those of the first sitting; all must be of one scene.
  std::optional<job::Overlays> overlays_;
};

// The free camera's one screen.
std::shared_ptr<const layout::LayoutPlan> free_layout();
stage::Camera orbited(const stage::Camera& camera, const Orbit& orbit);

}  // namespace throng::live
