#pragma once

#include "render/cast.h"
#include "render/light.h"

namespace throng::render {

// Rays of one pixel that can be shaded as one.
struct Huddle {
  Lanes lanes;
  int size;
  // The lane nearest the middle of them all.
  size_t middle;
  // About the metres of surface that they cover.
  float width;

  static Huddle of(size_t lane) { return {Lanes(1U << lane), 1, lane, 0}; }
};

// Finds the rays that land on one body, close together and on facets that face the same way.
class Huddles {
 public:
  Huddles(const Cast& cast, const Light& light, const Acuity& acuity);

  // The huddle of the first of the lanes.
  Huddle first_of(const Packet<Ray>& rays, const Packet<Hit>& hits, Lanes lanes) const;

 private:
  Huddle of_misses(const Packet<Ray>& rays, const Packet<Hit>& hits, Lanes lanes) const;

  const Cast& cast_;
  const Light& light_;
  Acuity acuity_;
};

}  // namespace throng::render
