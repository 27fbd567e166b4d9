#if defined(THRONG_RENDER_SAMPLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_SAMPLES_INL_H
#undef THRONG_RENDER_SAMPLES_INL_H
#else
#define THRONG_RENDER_SAMPLES_INL_H
#endif

#include "render/wide/optics-inl.h"
#include "render/wide/rays-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// The random numbers that some samples may need.
struct Chances {
  // In the unit disc.
  Wide2 source;
  // In the unit square.
  Wide2 mirror;
  // A bit for each source whose penumbra the pixel is known to be in.
  Whole doubts;
};

// A body, or with none the background, that shows through a sheer surface.
struct Glimpse {
  size_t lane;
  uint32_t body;
  float share;
};

// What a packet of rays brings back.
struct Shades {
  // Before the sea's water on the way, and before a tank's beams.
  Wide3 radiance;
  // The part of that which water or haze has added.
  Wide3 water;
  Wide distance;
  // As in their Passage.
  Wide depth;
  // How much of a transparent background each hides.
  Wide cover;
  Whole body;
  Whole traits;
  // A bit for each source with a penumbra that would show: whether the ray reached that, and whether it did not.
  Whole seen;
  Whole hidden;
  // Those that hit a body.
  Lanes solid;
  // Where the radiance hangs on a chance by enough to be worth many samples.
  Lanes noisy;
  // Kept only for mattes. With the body that was hit, each lane's shares sum to one.
  std::vector<Glimpse> glimpses;

  HWY_INLINE void pass_through(const Veil& veil) {
    radiance = veil.over(radiance);
    water = veil.over(water);
  }
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
