#pragma once

// The one place that knows Embree 3 from Embree 4.
#if THRONG_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace throng::render::embree {

#if THRONG_EMBREE_MAJOR >= 4

inline void intersect(RTCScene scene, RTCRayHit& ray) { rtcIntersect1(scene, &ray); }
inline void occluded(RTCScene scene, RTCRay& ray) { rtcOccluded1(scene, &ray); }

inline void intersect(RTCScene scene, const int* valid, RTCRayHit16& rays) {
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  rtcIntersect16(valid, scene, &rays, &arguments);
}

inline void occluded(RTCScene scene, const int* valid, RTCRay16& rays) {
  RTCOccludedArguments arguments;
  rtcInitOccludedArguments(&arguments);
  arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  rtcOccluded16(valid, scene, &rays, &arguments);
}

#else

inline RTCIntersectContext context(RTCIntersectContextFlags flags = RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT) {
  RTCIntersectContext made;
  rtcInitIntersectContext(&made);
  made.flags = flags;
  return made;
}

inline void intersect(RTCScene scene, RTCRayHit& ray) {
  RTCIntersectContext plain = context();
  rtcIntersect1(scene, &plain, &ray);
}

inline void occluded(RTCScene scene, RTCRay& ray) {
  RTCIntersectContext plain = context();
  rtcOccluded1(scene, &plain, &ray);
}

inline void intersect(RTCScene scene, const int* valid, RTCRayHit16& rays) {
  RTCIntersectContext coherent = context(RTC_INTERSECT_CONTEXT_FLAG_COHERENT);
  rtcIntersect16(valid, scene, &coherent, &rays);
}

// With the coherent flag, 3.13 never returns from this over instances.
inline void occluded(RTCScene scene, const int* valid, RTCRay16& rays) {
  RTCIntersectContext plain = context();
  rtcOccluded16(valid, scene, &plain, &rays);
}

#endif

}  // namespace throng::render::embree
