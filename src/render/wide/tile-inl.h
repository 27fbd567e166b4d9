#if defined(THRONG_RENDER_TILE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_TILE_INL_H
#undef THRONG_RENDER_TILE_INL_H
#else
#define THRONG_RENDER_TILE_INL_H
#endif

#include "base/lists.h"
#include "render/wide/sampler-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// Decides how many samples each pixel of a tile gets, and keeps their means.
class Tile {
 public:
  Tile(const Adaptive& frame, const View& view, const Rect& tile)
      : frame_(frame),
        effort_(frame.sitting.effort),
        tile_(tile),
        ringed_(tile.grown(frame.ring)),
        // The Watch looks through the middles of blocks, which may be outside.
        sampler_(frame, view, tile.grown(frame.ring > 0 ? 3 : 0)),
        firsts_(ringed_),
        tallied_(frame.sitting.tally.passes().size()),
        colors_(tile.area() * (1 + tallied_.size())) {}

  std::vector<Vec4> render() {
    for_each_square(ringed_, [&](Int2 corner, const Pixels& pixels, Lanes lanes) HWY_ATTR {
      const Shades shades = sampler_.sample(pixels, lanes, frame_.single, 0, 0);
      firsts_.put_square(corner, first_values(shades));
      keep_each(pixels, lanes, shades);
    });
    if (frame_.ring == 0) return std::move(colors_);
    if (frame_.ring > 1) settle_penumbras();
    for (int y = tile_.origin.y; y < tile_.end().y; ++y)
      for (int x = tile_.origin.x; x < tile_.end().x; x += packet_size)
        from_bits(need_at({x, y})).store(firsts_.at(Firsts::need, {x, y}));
    Lists first = doubtful_pixels();
    const Lists left = resample(first.few, frame_.edge, 0);
    if (effort_.noisy_samples > 0) {
      append(first.many, left.many);
      resample(left.few, frame_.more, frame_.edge.count());
      resample(first.many, frame_.noisy, 0);
    }
    return std::move(colors_);
  }

 private:
  // How much the looks of a pixel's samples may deviate before it gets a few more, on a grainy body; and many more.
  static constexpr float grainy_deviation = 0.05F;
  static constexpr float usual_deviation = 0.2F;
  static constexpr float vivid_deviation = 0.08F;
  static constexpr float vivid_contrast = 0.25F;
  static constexpr float stark_contrast = 0.3F;
  static constexpr float speckle_allowance = 3;

  // Pixels that need more samples.
  struct Lists {
    std::vector<Int2> few;
    std::vector<Int2> many;
  };

  HWY_INLINE Firsts::Values first_values(const Shades& shades) const {
    const Wide3 look = sqrt(max(shades.radiance, zeros) * frame_.per_white);
    return {look.x,
            look.y,
            look.z,
            shades.cover,
            frame_.light.glass() ? shades.depth : shades.distance,
            from_bits(shades.body),
            from_bits(shades.traits),
            from_bits(shades.seen),
            from_bits(shades.hidden)};
  }

  void tally(const Shades& shades, Lanes lanes) {
    const Tally& tally = frame_.sitting.tally;
    Packet<float> own = stored(Wide(1));
    for (const Glimpse& glimpse : shades.glimpses) {
      if (lanes.has(glimpse.lane)) tally.add_cover(tallied_, glimpse.body, glimpse.share);
      own[glimpse.lane] -= glimpse.share;
    }
    for (const size_t lane : lanes) {
      tally.add_water(tallied_, shades.water[lane]);
      tally.add_cover(tallied_, static_cast<uint32_t>(shades.body[lane]), own[lane]);
    }
  }

  // Gives a pixel the mean of its samples' light and tally, with what it had counting as `kept` more.
  HWY_INLINE void store(Int2 pixel, Quad light, float kept, float share) {
    Vec4* value = &colors_[tile_.index(pixel)];
    *value = std::bit_cast<Vec4>((quad(*value) * kept + light) * share);
    for (Vec4& sum : tallied_) {
      value += tile_.area();
      *value = (*value * kept + std::exchange(sum, Vec4(0))) * share;
    }
  }

  // Each lane is a pixel's one sample.
  HWY_INLINE void keep_each(const Pixels& pixels, Lanes lanes, const Shades& shades) {
    const Packet<Quad> lights = rows(shades.radiance, shades.cover);
    const std::array at{stored(pixels.x), stored(pixels.y)};
    for (const size_t lane : lanes& in_tile(pixels)) {
      if (!tallied_.empty()) tally(shades, Lanes(1U << lane));
      store({at[0][lane], at[1][lane]}, lights[lane], 0, 1);
    }
  }

  HWY_INLINE Lanes in_tile(const Pixels& pixels) const {
    return ~any_of((pixels.x - tile_.origin.x) | (tile_.end().x - 1 - pixels.x) | (pixels.y - tile_.origin.y) |
                       (tile_.end().y - 1 - pixels.y),
                   std::numeric_limits<int32_t>::min());
  }

  // Neighbors stay together, so that the rays of a packet do.
  HWY_INLINE static void add_square(std::vector<Int2>& pixels, Int2 corner, Lanes lanes) {
    // Two by two at a time.
    for (const uint32_t quarter : {0x33U, 0xccU, 0x3300U, 0xcc00U})
      for (const size_t lane : lanes& Lanes(quarter)) pixels.push_back(corner + Int2(lane % 4, lane / 4));
  }

  struct Bundle {
    Pixels pixels;
    Whole doubts;
    Lanes lanes;
  };

  // A run of lanes for each.
  HWY_INLINE Bundle bundle_of(std::span<const Int2> pixels, size_t run) {
    Bundle bundle{{pixels[0].x, pixels[0].y}, 0, {}};
    for (size_t index = 0; index < std::min(pixels.size(), packet_size / run); ++index) {
      const Lanes own(Lanes::first(run).bits() << (index * run));
      bundle = {{choose(own, pixels[index].x, bundle.pixels.x), choose(own, pixels[index].y, bundle.pixels.y)},
                choose(own, std::bit_cast<int32_t>(*firsts_.at(Firsts::doubts, pixels[index])), bundle.doubts),
                bundle.lanes | own};
    }
    return bundle;
  }

  // Shades those pixels again, with many shadow rays. Only then can their neighbors tell an edge from the noise.
  void settle_penumbras() {
    const Rect area = tile_.grown(1);
    for (int y = area.origin.y; y < area.end().y; ++y)
      for (int x = area.origin.x; x < area.end().x; x += packet_size)
        from_bits(doubts_at(firsts_, {x, y})).store(firsts_.at(Firsts::doubts, {x, y}));
    std::vector<Int2> pixels;
    for_each_square(area, [&](Int2 corner, const Pixels& /*pixels*/, Lanes lanes) HWY_ATTR {
      add_square(pixels, corner, lanes & any_of(bits_of(firsts_.square_at(Firsts::doubts, corner)), -1));
    });
    for (size_t next = 0; next < pixels.size(); next += packet_size) {
      const Bundle bundle = bundle_of(std::span(pixels).subspan(next), 1);
      const Shades shades = sampler_.sample(bundle.pixels, bundle.lanes, frame_.single, 0, bundle.doubts);
      const Firsts::Values values = first_values(shades);
      for (const size_t lane : bundle.lanes)
        for (const size_t plane : {Firsts::red, Firsts::green, Firsts::blue})
          *firsts_.at(plane, pixels[next + lane]) = values[plane][lane];
      keep_each(bundle.pixels, bundle.lanes, shades);
    }
  }

  HWY_INLINE Wide3 look_at(Int2 first) {
    return {firsts_.row(Firsts::red, first), firsts_.row(Firsts::green, first), firsts_.row(Firsts::blue, first)};
  }

  // For a row of pixels.
  HWY_INLINE Whole need_at(Int2 first) {
    const Whole traits = firsts_.bits(Firsts::traits, first);
    const Wide distance = firsts_.row(Firsts::distance, first);
    Wide contrast = 0;
    Lanes outline;
    Lanes stark;
    Lanes stepped;
    for (const Int2 step : {Int2(-1, 0), Int2(1, 0), Int2(0, -1), Int2(0, 1)}) {
      const Int2 near = first + step;
      const Wide own = largest(abs(look_at(near) - look_at(first)));
      contrast = max(max(contrast, own), abs(firsts_.row(Firsts::cover, near) - firsts_.row(Firsts::cover, first)));
      outline = outline | ~same(firsts_.bits(Firsts::body, near), firsts_.bits(Firsts::body, first));
      // On the starkest edges of some bodies, a few samples would only be wasted, or all miss a sliver or a glint.
      const Whole either = traits | firsts_.bits(Firsts::traits, near);
      stark =
          stark | (own > choose(any_of(either, trait::vivid), vivid_contrast,
                                choose(any_of(either, trait::plump | trait::grainy), Wide(stark_contrast), infinity)));
      // The distance jumps where one part of a body hides another.
      stepped = stepped | (abs(firsts_.row(Firsts::distance, near) + firsts_.row(Firsts::distance, first - step) -
                               2 * distance) > 0.004F * distance);
    }
    // Between two bodies that look alike there may be a sliver of something else; and between two blades of a plant.
    const Wide usual =
        choose(outline, 0.3F, choose(any_of(traits, trait::speckled).without(stepped), Wide(speckle_allowance), 1));
    const Wide allowance = choose(stepped & any_of(traits, trait::vivid), 0.1F, usual);
    return choose(effort_.noisy_samples > 0 ? stark : Lanes(), Firsts::many,
                  choose(contrast > effort_.edge_contrast * allowance, Whole(Firsts::few), Firsts::none));
  }

  Lists doubtful_pixels() {
    static_assert(Watch::block == 4);
    Lists lists;
    const Int2 first_block = tile_.origin >> 2;
    for_each_square(
        {first_block, ((tile_.end() - 1) >> 2) + 1 - first_block},
        [&](Int2 /*corner*/, const Pixels& blocks, Lanes lanes) HWY_ATTR {
          const Pixels corners{blocks.x << 2, blocks.y << 2};
          const Rays rays = frame_.light.entered(sampler_.rays_at(corners, {1.5F, 1.5F}, 0.5F, lanes));
          Packet<Ray> each;
          for (const size_t lane : lanes) each[lane] = rays[lane];
          const Packet<float> watched = frame_.watch.distances(each, lanes);
          for (const size_t lane : lanes) {
            const Int2 corner(corners.x[lane], corners.y[lane]);
            const Lanes inside = in_tile({(lane_numbers() & 3) + corner.x, (lane_numbers() >> 2) + corner.y});
            const Whole need = bits_of(firsts_.square_at(Firsts::need, corner));
            const Lanes many = inside & same(need, Firsts::many);
            add_square(lists.many, corner, many);
            add_square(lists.few, corner,
                       inside.without(many) &
                           (same(need, Firsts::few) | (watched[lane] < firsts_.square_at(Firsts::distance, corner))));
          }
        });
    return lists;
  }

  // The samples of one pixel.
  struct Sums {
    Quad light{};
    // Of red, green, blue and the luminance.
    Quad look{};
    Quad look_squared{};
    bool noisy = false;
    bool grainy = false;
    bool vivid = false;

    HWY_INLINE void add(const Packet<Quad>& lights, const Packet<Quad>& looks, size_t first, size_t count) {
      for (size_t lane = first; lane < first + count; ++lane) {
        light += lights[lane];
        look += looks[lane];
        look_squared += looks[lane] * looks[lane];
      }
    }
  };

  static void consider(Int2 pixel, const Sums& sums, float share, Lists& left) {
    const Quad variances = sums.look_squared * share - sums.look * sums.look * square(share);
    const float variance = sums.vivid ? largest(std::bit_cast<Vec4>(variances)) : variances[3];
    if (sums.noisy || variance > square(sums.vivid ? vivid_deviation : usual_deviation))
      left.many.push_back(pixel);
    else if (sums.grainy && variance > square(grainy_deviation))
      left.few.push_back(pixel);
  }

  // Gives each pixel the mean of a pattern, in which what it had counts as `kept` samples. Returns those that are
  // still unsettled.
  Lists resample(std::span<const Int2> pixels, const Pattern& pattern, int kept) {
    const size_t run = pattern.run();
    const bool judging = &pattern == &frame_.edge && effort_.noisy_samples > 0;
    Lists left;
    for (; !pixels.empty(); pixels = pixels.subspan(std::min(pixels.size(), packet_size / run))) {
      const Bundle bundle = bundle_of(pixels, run);
      Quad earlier{};
      for (size_t half = 0; half < pattern.halves(); ++half) {
        const Shades shades = sampler_.sample(bundle.pixels, bundle.lanes, pattern, half, bundle.doubts);
        const Packet<Quad> lights = rows(shades.radiance, shades.cover);
        const Wide3 bright = min(max(shades.radiance * frame_.per_white, zeros), Vec3(4));
        const Wide gray = clamp(luminance(shades.radiance) * frame_.per_white, 0, 4);
        const Packet<Quad> looks = judging ? rows(sqrt(bright), sqrt(gray)) : lights;
        for (size_t first = 0; bundle.lanes.has(first); first += run) {
          const Lanes own(Lanes::first(run).bits() << first);
          Sums sums{earlier,
                    {},
                    {},
                    !(shades.noisy & own).empty(),
                    !(any_of(shades.traits, trait::grainy) & own).empty(),
                    !(any_of(shades.traits, trait::vivid) & own).empty()};
          sums.add(lights, looks, first, run);
          if (!tallied_.empty()) tally(shades, own);
          if (half + 1 < pattern.halves()) {
            earlier = sums.light;
            continue;
          }
          store(pixels[first / run], sums.light, static_cast<float>(kept),
                1 / static_cast<float>(pattern.count() + kept));
          if (judging) consider(pixels[first / run], sums, 1 / static_cast<float>(run), left);
        }
      }
    }
    return left;
  }

  const Adaptive& frame_;
  const Effort& effort_;
  Rect tile_;
  Rect ringed_;
  TileSampler sampler_;
  Firsts firsts_;
  // For the pixel in hand.
  std::vector<Vec4> tallied_;
  std::vector<Vec4> colors_;
};

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
