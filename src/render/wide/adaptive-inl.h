#if defined(THRONG_RENDER_ADAPTIVE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_ADAPTIVE_INL_H
#undef THRONG_RENDER_ADAPTIVE_INL_H
#else
#define THRONG_RENDER_ADAPTIVE_INL_H
#endif

#include "render/watch.h"
#include "render/wide/beams-inl.h"
#include "render/wide/firsts-inl.h"
#include "render/wide/pattern-inl.h"
#include "render/wide/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// What the tiles of draft and final share. Every pixel gets one sample; more go only where neighbors differ or the
// Watch says so.
struct Adaptive {
  Adaptive(const Sitting& frame, const Light& frame_light)
      : sitting(frame),
        light(frame_light),
        per_white(1 / light.white(frame.acuity.eye.y)[0]),
        shafts(light.water() && frame.acuity.eye.y < light.water()->sea().level() + 5
                   ? std::optional<Shafts>(std::in_place, *light.water(), frame.cast.tracer(), frame.acuity.eye,
                                           frame.effort.hasty())
                   : std::nullopt),
        shader(frame, light, shafts ? &*shafts : nullptr),
        ring(frame.effort.edge_samples == 0    ? 0
             : shader.direct().has_penumbras() ? 1 + penumbra_reach
                                               : 1),
        tile_size(std::array{Int2(64, 32), Int2(128, 64), Int2(192, 128)}[std::min(ring, 2)] - 2 * ring),
        watch(frame.device, frame.cast, frame.acuity, frame.coarsest, frame.effort),
        takes_chances(light.widest_source() > 0 ||
                      std::ranges::any_of(frame.snapshot.batches,
                                          [](const stage::Batch& batch) { return batch.material.mirror > 0; })),
        single(1, frame.settings),
        edge(std::max(1, frame.effort.edge_samples), frame.settings),
        more(16, frame.settings),
        noisy(std::max(1, frame.effort.noisy_samples), frame.settings) {
    if (light.glass() && largest(light.glass()->beam_color()) > 0) beams.emplace(light);
  }

  const Sitting& sitting;
  const Light& light;
  float per_white;
  std::optional<Shafts> shafts;
  Shader shader;
  // The pixels round a tile that it needs. With them, it is a whole number of packets.
  int ring;
  Int2 tile_size;
  Watch watch;
  std::optional<Beams> beams;
  bool takes_chances;
  Pattern single;
  Pattern edge;
  Pattern more;
  Pattern noisy;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
