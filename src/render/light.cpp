#include "render/light.h"

namespace throng::render {

Light::Lamp::Lamp(const stage::Lamp& lamp)
    : position(lamp.position),
      back(glm::normalize(lamp.position - lamp.look_at)),
      light(lamp.color * lamp.irradiance * (length_squared(lamp.position - lamp.look_at) + square(0.5F * lamp.width))),
      radius(0.5F * lamp.width),
      cosines(lamp.cone < 360 ? Vec2(std::cos(radians(0.5F * lamp.cone)) - 1e-6F,
                                     std::cos(radians(0.5F * lamp.cone * (1 - lamp.softness))))
                              : Vec2(-3, -2)),
      distance(glm::length(lamp.position - lamp.look_at)) {}

Light::Aim Light::Lamp::aim(Vec3 point) const {
  const float reach = glm::length(position - point) + 1e-12F;
  const Vec3 toward = (position - point) / reach;
  const float lit = share(toward, reach);
  return {lit > 0 ? basis_along(toward) : Mat3(1), std::min(1.0F, radius / reach), reach, lit};
}

Light::Light(const stage::Environment& environment, double time, float glow)
    : indoors_(std::min(glow, 1.0F)),
      sky_(environment.sky.color),
      look_(environment.sky.look),
      day_(environment.sky, environment.sun, time),
      haze_(environment.water || environment.tank ? 0 : environment.sky.haze),
      sun_(environment.sun.color * environment.sun.irradiance),
      sun_radius_(std::tan(radians(environment.sun.angle / 2))) {
  sun_bases_.fill(basis_along(glm::normalize(environment.sun.toward)));
  for (const auto& lamp : environment.lamps) {
    const Rgb light = lamp.value.color * lamp.value.irradiance;
    if (largest(light) > 0) lamps_.emplace_back(lamp.value);
    indoors_ = glm::max(indoors_, light / pi);
  }
  if (environment.tank) indoors_ += glass_.emplace(*environment.tank, sky_, time).ambient(world_up);
  if (!environment.water) return;
  water_.emplace(*environment.water, environment.sky, environment.sun, time);
  sun_bases_[1] = basis_along(water_->toward_sun());
}

Light::Backdrop Light::seen(const Ray& ray) const {
  if (glass_) return {Rgb(0), infinity};
  if (look_ == stage::Sky::Look::day) return {day_.all_round(ray.direction), infinity};
  return {look_ == stage::Sky::Look::space ? sky_ + stars(ray.direction) : sky_, infinity};
}

std::optional<float> Light::level() const {
  if (glass_) return glass_->water().high.y;
  return water_ ? std::optional(water_->sea().level()) : std::nullopt;
}

float Light::widest_source() const {
  float widest = has_sun() ? sun_radius_ : 0;
  for (const Lamp& lamp : lamps_) widest = std::max(widest, lamp.radius / lamp.distance);
  return widest;
}

Rgb Light::beams(Vec3 point) const {
  Rgb sum(0);
  for (const Lamp& lamp : lamps_) {
    const float reach = glm::length(lamp.position - point) + 1e-12F;
    const Vec3 toward = (lamp.position - point) / reach;
    if (const float lit = lamp.share(toward, reach); lit > 0) sum += lamp.light * (lit * glass_->shaft(point, toward));
  }
  return sum * glass_->beam_color();
}

void Light::look(const Troupe& tracer, Packet<Ray>& rays, Lanes lanes, Packet<Hit>& hits,
                 Packet<Passage>& passages) const {
  for (const size_t lane : lanes) rays[lane].sees = true;
  if (glass_) return glass_->follow(tracer, rays, lanes, hits, passages);
  tracer.nearest(rays, lanes, hits);
}

Rgb Light::open_sky(float height, Vec3 direction) const {
  if (!water_) return glass_ && height <= glass_->water().high.y ? sky_ + glass_->ambient(direction) : sky_;
  const Ray ray{{0, height, 0}, 0, direction};
  const bool from_air = height > water_->sea().level();
  const float distance = water_->sea().distance_to_level(ray, from_air);
  const Rgb beyond = water_->mean_surface(direction, from_air);
  return from_air ? beyond : water_->veil(ray, distance, 1).over(beyond);
}

}  // namespace throng::render
