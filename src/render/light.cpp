#include "render/light.h"

namespace throng::render {

Light::Light(const stage::Environment& environment, double time)
    : sky_(environment.sky.color),
      sun_(environment.sun.color * environment.sun.irradiance),
      sun_radius_(std::tan(radians(environment.sun.angle / 2))) {
  sun_bases_.fill(basis_along(glm::normalize(environment.sun.toward)));
  if (!environment.water) return;
  water_.emplace(*environment.water, environment.sky, environment.sun, time);
  sun_bases_[1] = basis_along(water_->toward_sun());
}

Rgb Light::open_sky(float height, Vec3 direction) const {
  if (!water_) return sky_;
  const Ray ray{{0, height, 0}, 0, direction};
  const bool from_air = height > water_->sea().level();
  const float distance = water_->sea().distance_to_level(ray, from_air);
  const Rgb beyond = water_->mean_surface(direction, from_air);
  return from_air ? beyond : water_->veil(ray, distance, 1).over(beyond);
}

}  // namespace throng::render
