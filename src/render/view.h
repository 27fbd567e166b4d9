#pragma once

#include "layout/projection.h"
#include "render/ray.h"
#include "stage/camera.h"
#include "stage/environment.h"

namespace throng::render {

// A projection, carried by the scene's camera.
class View {
 public:
  View(const layout::Projection& projection, const stage::Camera& camera)
      : projection_(projection), camera_(camera), focus_(camera.focus()), turn_(camera.orientation()) {}

  Ray ray(layout::Pixel pixel, float time) const {
    const layout::Sight sight = projection_.sight(pixel);
    Vec3 origin(sight.origin);
    Vec3 direction(glm::normalize(sight.direction));
    if (const float share = camera_.flatten_toward(direction); share > 0) {
      const Vec3 way = direction * (focus_ / -direction.z);
      origin += Vec3(Vec2(way) * share, 0);
      direction = glm::normalize(Vec3(Vec2(way) * (1 - share), way.z));
      // As if the eye had drawn back, or a low ray would start under the floor.
      origin += direction * (focus_ * std::min(10.0F, share / (1.001F - share)) / direction.z);
    }
    return {camera_.position + turn_ * origin, time, turn_ * direction};
  }

 private:
  const layout::Projection& projection_;
  stage::Camera camera_;
  float focus_;
  Mat3 turn_;
};

// Between the scene and the layout, for one camera. It allows for flattening, and for a tank's glass.
class Vantage {
 public:
  Vantage(const stage::Camera& camera, const stage::Environment& environment);

  // A point in the layout's axes that its projections, which know nothing of either, show where this one is seen.
  Vec3 in_layout(Vec3 point) const;
  // So far from the eye, along a pixel's line of sight.
  Vec3 point_at(const layout::Projection& projection, layout::Pixel pixel, float distance) const;

 private:
  stage::Camera camera_;
  Mat3 turn_;
  std::optional<stage::Tank> tank_;
};

}  // namespace throng::render
