#if defined(THRONG_RENDER_RAYS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_RAYS_INL_H
#undef THRONG_RENDER_RAYS_INL_H
#else
#define THRONG_RENDER_RAYS_INL_H
#endif

#include "render/troupe.h"
#include "render/wide/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// A packet of what a Ray is.
struct Rays {
  Wide3 origin;
  Wide time;
  Wide3 direction;
  Wide reach;
  bool sees;

  HWY_INLINE Wide3 at(const Wide& distance) const { return mul_add(direction, distance, origin); }
  HWY_INLINE Ray operator[](size_t lane) const {
    return {origin[lane], time[lane], direction[lane], reach[lane], sees};
  }
};

HWY_INLINE Rays rays_from(const Wide3& origin, const Wide& time, const Wide3& direction, const Wide& reach = infinity) {
  return {origin, time, direction, reach, false};
}

HWY_INLINE Rays rays_of(const Packet<Ray>& each, Lanes lanes) {
  const Wide4 start = fetch(lanes, [&](size_t lane) { return quad(each[lane].origin, each[lane].time); });
  const Wide4 way = fetch(lanes, [&](size_t lane) { return quad(each[lane].direction, each[lane].reach); });
  return rays_from(start.xyz, start.w, way.xyz, way.w);
}

// And of what a Hit is. Where there is none, the body is `nobody` and the distance infinite.
struct Hits {
  static constexpr int32_t nobody = -1;

  Lanes lanes;
  Whole body;
  Whole triangle;
  Wide2 corners;
  Wide3 facet;
  Wide distance;

  HWY_INLINE static Hits none() { return {{}, nobody, 0, {0, 0}, zeros, infinity}; }
  HWY_INLINE Hit operator[](size_t lane) const {
    return {static_cast<uint32_t>(body[lane]),
            static_cast<uint32_t>(triangle[lane]),
            {corners.x[lane], corners.y[lane]},
            facet[lane],
            distance[lane]};
  }
  HWY_INLINE void take(Lanes which, const Hits& other) {
    *this = {lanes.without(which) | (other.lanes & which),
             choose(which, other.body, body),
             choose(which, other.triangle, triangle),
             {choose(which, other.corners.x, corners.x), choose(which, other.corners.y, corners.y)},
             choose(which, other.facet, facet),
             choose(which, other.distance, distance)};
  }
};

// From read(lane), which gives a Hit.
template <typename Read>
HWY_INLINE Hits hits_from(Lanes lanes, const Read& read) {
  Packet<Quad> places;
  Packet<Quad> facets;
  clear(places);
  clear(facets);
  Lanes found;
  for (const size_t lane : lanes) {
    const Hit hit = read(lane);
    found.add(lane, static_cast<bool>(hit));
    places[lane] =
        Quad{std::bit_cast<float>(hit.body), std::bit_cast<float>(hit.triangle), hit.corners.x, hit.corners.y};
    facets[lane] = quad(hit.facet, hit.distance);
  }
  const Wide4 place = columns(places);
  const Wide4 facet = columns(facets);
  return {found,
          choose(found, bits_of(place.xyz.x), Hits::nobody),
          bits_of(place.xyz.y),
          {place.xyz.z, place.w},
          facet.xyz,
          choose(found, facet.w, infinity)};
}

// For rays that run side by side. In flight.cpp.
Hits nearest(const Troupe& troupe, const Rays& rays, Lanes lanes);
Lanes blocked(const Troupe& troupe, const Rays& rays, Lanes lanes);

// For those that go their own ways.
inline Hits each_nearest(const Troupe& troupe, const Rays& rays, Lanes lanes) {
  Packet<Hit> hits;
  for (const size_t lane : lanes) hits[lane] = troupe.nearest(rays[lane]);
  return hits_from(lanes, [&](size_t lane) { return hits[lane]; });
}

inline Lanes each_blocked(const Troupe& troupe, const Rays& rays, Lanes lanes) {
  Lanes dark;
  for (const size_t lane : lanes) dark.add(lane, troupe.blocked(rays[lane]));
  return dark;
}

// The distances along each line at which it enters a box and leaves. It misses if the first is the greater.
HWY_INLINE Wide2 span(const Box& box, const Wide3& origin, const Wide3& inverse_direction) {
  const Wide3 one = (box.low - origin) * inverse_direction;
  const Wide3 other = (box.high - origin) * inverse_direction;
  return {largest(min(one, other)), smallest(max(one, other))};
}

HWY_INLINE Lanes within(const Box& box, const Wide3& point) {
  return smallest(min(point - box.low, box.high - point)) >= 0;
}

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
