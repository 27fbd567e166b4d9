#pragma once

#include "stage/environment.h"

namespace throng::render {

// The sky over open water: deep at the zenith and pale at the horizon.
class Sky {
 public:
  Sky(const stage::Sky& sky, const stage::Sun& sun, double time);

  // The light that it gives.
  Rgb plain(Vec3 direction) const { return glm::mix(zenith_, horizon_, square(square(1 - saturate(direction.y)))); }
  // As it looks, with the clouds and the sun.
  Rgb seen(Vec3 direction) const { return clouded(direction) + glare(direction); }
  // With no sea under it, there is more sky and another layer of cloud.
  Rgb all_round(Vec3 direction) const;

 private:
  Rgb clouded(Vec3 direction) const;
  Rgb glare(Vec3 direction) const;

  Rgb zenith_;
  Rgb horizon_;
  Rgb sun_;
  Vec3 toward_sun_;
  float clouds_;
  float drift_;
};

// Stars, and the faint band of a galaxy. They give no light.
Rgb stars(Vec3 direction);

}  // namespace throng::render
