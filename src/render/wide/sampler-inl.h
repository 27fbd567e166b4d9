#if defined(THRONG_RENDER_SAMPLER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_SAMPLER_INL_H
#undef THRONG_RENDER_SAMPLER_INL_H
#else
#define THRONG_RENDER_SAMPLER_INL_H
#endif

#include "render/wide/adaptive-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// Takes the samples of one tile's pixels, from the eye to what they see and back.
class TileSampler {
 public:
  TileSampler(const Adaptive& frame, const View& view, const Rect& area)
      : frame_(frame),
        // Between these nodes every projection is straight to a small part of a pixel.
        sights_(area, 2,
                [&](Int2 node) {
                  const Ray ray = view.ray(node, 0);
                  return Sight{quad(ray.origin), quad(ray.direction)};
                }),
        eye_(std::bit_cast<Vec4>(sights_.values[0].origin)),
        one_eye_(std::ranges::all_of(
            sights_.values, [&](const Sight& sight) { return Vec3(std::bit_cast<Vec4>(sight.origin)) == eye_; })) {
    const Acuity& acuity = frame.sitting.acuity;
    const int shift = acuity.pixel_angle + 0.2F * acuity.pixel_width < 0.002F || frame.ring == 0 ? 3 : 2;
    if (frame.shafts) shafts_.emplace(area, shift, [&](Int2 node) { return frame.shafts->profile(view.ray(node, 0)); });
    if (frame.beams) beams_.emplace(area, shift, [&](Int2 node) { return frame.beams->profile(view.ray(node, 0)); });
  }

  HWY_INLINE Rays rays_at(const Pixels& pixels, const Wide2& offset, const Wide& time, Lanes lanes) const {
    const Cells cells(sights_, pixels, offset);
    return rays_from(
        one_eye_ ? eye_ : cells.blend(lanes, [](const Sight& node, size_t /*lane*/) { return node.origin; }), time,
        normalize(cells.blend(lanes, [](const Sight& node, size_t /*lane*/) { return node.direction; })));
  }

  // One half of a pattern. A transparent background has no light and no cover.
  Shades sample(const Pixels& pixels, Lanes lanes, const Pattern& pattern, size_t half, const Whole& doubts) {
    const Whole keys = keys_of(pixels);
    const Rays rays = rays_at(pixels, pattern.offsets(half), pattern.times(keys, half), lanes);
    Chances chances = frame_.takes_chances ? pattern.chances(keys, half) : Chances{{0, 0}, {0, 0}, 0};
    chances.doubts = doubts;
    if (pattern.count() == 1) chances.source = frame_.ring > 1 ? source_points(pixels) : Wide2{0, 0};
    Shades shades = frame_.shader.shade({recent_, pattern.count()}, rays, chances, lanes);
    const Light& light = frame_.light;
    if (light.hazy() && shades.solid) shades.pass_through(light.haze(rays.direction, shades.distance).in(shades.solid));
    if (beams_) shades.pass_through({ones, beams(pixels, shades.depth, lanes)});
    if (light.water())
      shades.pass_through(
          light.veil(rays, lanes, shades.distance, shafts_ ? sunlit(pixels, shades.distance, lanes) : 1));
    if (frame_.sitting.settings.clear()) {
      shades.pass_through(Veil{zeros, zeros}.in(~shades.solid));
      shades.cover = only(shades.solid, shades.cover);
    }
    return shades;
  }

 private:
  struct Sight {
    Quad origin;
    Quad direction;
  };

  HWY_INLINE Wide sunlit(const Pixels& pixels, const Wide& distance, Lanes lanes) const {
    const Wide place = frame_.shafts->place(distance);
    const Packet<int32_t> steps = stored(index_of(place, Shafts::steps - 2));
    const Wide3 pair = Cells(*shafts_, pixels, {0, 0}).blend(lanes, [&](const Shafts::Profile& node, size_t lane) {
      return Quad{node[steps[lane]], node[steps[lane] + 1]};
    });
    return mix(pair.x, pair.y, fraction(place));
  }

  HWY_INLINE Wide3 beams(const Pixels& pixels, const Wide& depth, Lanes lanes) const {
    const Wide place = frame_.beams->place(depth);
    const Packet<int32_t> steps = stored(index_of(place, Beams::steps - 1));
    const Packet<float> shares = stored(fraction(place));
    return Cells(*beams_, pixels, {0, 0}).blend(lanes, [&](const Beams::Profile& node, size_t lane) {
      return node[steps[lane]] + (node[steps[lane] + 1] - node[steps[lane]]) * shares[lane];
    });
  }

  const Adaptive& frame_;
  PixelLattice<Sight> sights_;
  Vec3 eye_;
  bool one_eye_;
  std::optional<PixelLattice<Shafts::Profile>> shafts_;
  std::optional<PixelLattice<Beams::Profile>> beams_;
  SceneryProbes::Recent recent_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
