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
  Rgb seen(Vec3 direction) const;

 private:
  Rgb zenith_;
  Rgb horizon_;
  Rgb sun_;
  Vec3 toward_sun_;
  float clouds_;
  float drift_;
};

}  // namespace throng::render
