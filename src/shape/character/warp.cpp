#include "shape/character/warp.h"

namespace throng::shape {

Warp::Warp(const Physique& physique, const Lattice& now) {
  const Lattice straight = physique.straight();
  rows_per_metre_ = 1 / straight.at(1, 0).y;
  for (size_t index = 0; index < rows_.size(); ++index) {
    const Vec2 center = now.spine(index);
    const Vec2 right = glm::normalize(now.at(index, 2) - now.at(index, 1));
    const float half = straight.at(index, 3).x;
    rows_[index] = {
        {center, right}, {now.at(index, 0) - center + right * half, now.at(index, 3) - center - right * half}, half};
  }
}

Vec4 Warp::frame(float height) const {
  return b_spline(height * rows_per_metre_, [&](int index) {
    // Past each end, the spine goes straight on.
    const int end = std::clamp<int>(index, 0, Lattice::rows - 1);
    const Vec2 step = end == 0 ? row(1).frame - row(0).frame : row(end).frame - row(end - 1).frame;
    return row(end).frame + Vec4(step * static_cast<float>(index - end), 0, 0);
  });
}

Vec3 Warp::operator()(Vec3 point) const {
  const Vec4 axes = frame(point.y);
  const float place = point.y * rows_per_metre_;
  const Vec4 dents = b_spline(place, [&](int index) { return row(index).dents; });
  const float outward =
      std::min(1.2F, square(point.x / b_spline(place, [&](int index) { return row(index).half_width; })));
  return {Vec2(axes) + Vec2(axes.z, axes.w) * point.x + (point.x < 0 ? Vec2(dents) : Vec2(dents.z, dents.w)) * outward,
          point.z};
}

Placement Warp::at(Vec3 point) const {
  const Vec4 axes = frame(point.y);
  return {(*this)(point), glm::normalize(Quat(1 + axes.z + 1e-6F, 0, 0, axes.w)), 1};
}

}  // namespace throng::shape
