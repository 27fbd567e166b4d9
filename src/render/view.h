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

// Values at every so many pixels, on a lattice that is fixed in the projection's plane.
template <typename T>
class PixelLattice {
 public:
  struct Cell {
    const T* upper;
    const T* lower;
    Vec2 share;

    template <typename Read>
    auto blend(const Read& read) const {
      return (read(upper[0]) * (1 - share.x) + read(upper[1]) * share.x) * (1 - share.y) +
             (read(lower[0]) * (1 - share.x) + read(lower[1]) * share.x) * share.y;
    }
  };

  // The nodes are two to the power `shift` pixels apart, and reach a pixel beyond the area.
  template <typename Make>
  PixelLattice(const Rect& area, int shift, const Make& make)
      : shift_(shift), per_pixel_(1.0F / static_cast<float>(1 << shift)), nodes_{(area.origin - 1) >> shift, {}} {
    nodes_.size = (area.end() >> shift) + 2 - nodes_.origin;
    values_.reserve(nodes_.area());
    for (int y = nodes_.origin.y; y < nodes_.end().y; ++y)
      for (int x = nodes_.origin.x; x < nodes_.end().x; ++x) values_.push_back(make(Int2(x, y) * (1 << shift)));
  }

  // At an offset from a pixel's center. Its cell serves even if the offset reaches a little outside it.
  Cell cell(Int2 pixel, Vec2 offset) const {
    const T* upper = &values_[nodes_.index(pixel >> shift_)];
    return {upper, upper + nodes_.size.x, (Vec2(pixel & ((1 << shift_) - 1)) + 0.5F + offset) * per_pixel_};
  }

 private:
  int shift_;
  float per_pixel_;
  Rect nodes_;
  std::vector<T> values_;
};

}  // namespace throng::render
