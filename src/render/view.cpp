#include "render/view.h"

#include "render/refraction.h"

namespace throng::render {

Vantage::Vantage(const stage::Camera& camera, const stage::Environment& environment)
    : camera_(camera), turn_(camera.orientation()), tank_(environment.tank) {}

Vec3 Vantage::in_layout(Vec3 point) const {
  if (tank_) point = apparent(tank_->water(), camera_.position, point);
  const Vec3 local = (point - camera_.position) * turn_;
  const float share = camera_.flatten_toward(normalize_or(local, world_up));
  return share > 0 ? Vec3(Vec2(local), glm::mix(local.z, -camera_.focus(), share)) : local;
}

Vec3 Vantage::point_at(const layout::Projection& projection, layout::Pixel pixel, float distance) const {
  Ray ray = View(projection, camera_).ray(pixel, 0);
  // A flattened camera's rays start behind it.
  const float behind = std::max(0.0F, glm::dot(ray.origin - camera_.position, turn_[2]));
  if (camera_.flatten > 0 && behind > 1e-4F) ray.origin = ray.at(behind / -glm::dot(ray.direction, turn_[2]));
  return tank_ ? along_sight(tank_->water(), ray, distance) : ray.at(distance);
}

}  // namespace throng::render
