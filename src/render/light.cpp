#include "render/light.h"

namespace throng::render {

Light::Light(const stage::Environment& environment, double time)
    : sky_(environment.sky.color),
      sun_(environment.sun.color * environment.sun.irradiance),
      sun_basis_(basis_along(glm::normalize(environment.sun.toward))),
      sun_radius_(std::tan(radians(environment.sun.angle / 2))) {
  if (!environment.water) return;
  water_.emplace(*environment.water, environment.sky, environment.sun, time);
  sun_ = water_->sun();
  sun_basis_ = basis_along(water_->toward_sun());
}

Rgb Light::open_sky(float height, Vec3 direction) const {
  if (!water_) return sky_;
  const Ray ray{{0, height, 0}, 0, direction};
  return veil(ray, water_->distance_to_surface(ray)).over(direction.y > 0 ? water_->mean_surface(direction) : Rgb(0));
}

float Light::white(float height) const {
  return std::max(1e-20F, luminance((sky_ + sun_ / pi) * daylight(height, infinity)));
}

}  // namespace throng::render
