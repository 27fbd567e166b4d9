#include <glm/mat2x3.hpp>

#include "base/lists.h"
#include "render/adaptive.h"
#include "render/penumbra.h"

namespace throng::render {
namespace {

// How much the looks of a pixel's samples may deviate before it gets more: on a grainy body, and elsewhere.
constexpr float grainy_deviation = 0.05F;
constexpr float usual_deviation = 0.12F;
// On a grainy body, the more that it gets is only a few, unless they deviate by this much.
constexpr float glaring_deviation = 0.2F;
constexpr float vivid_deviation = 0.065F;
constexpr float vivid_contrast = 0.13F;
constexpr float stark_contrast = 0.3F;
constexpr float speckle_allowance = 3;

class Tile {
 public:
  Tile(const Adaptive& frame, const View& view, const Rect& tile)
      : frame_(frame),
        tile_(tile),
        ringed_(tile.grown(frame.ring)),
        // Between these nodes every projection is straight to a small part of a pixel.
        rays_(ringed_, 2, [&](Int2 node) { return view.ray(node, 0); }),
        first_(ringed_.area()),
        tallied_(frame.tally.passes().size()),
        colors_(tile.area() * (1 + tallied_.size())) {
    const int shift = frame.acuity.pixel_angle + 0.2F * frame.acuity.pixel_width < 0.002F || frame.ring == 0 ? 3 : 2;
    if (frame.shafts)
      shafts_.emplace(ringed_, shift, [&](Int2 node) { return frame.shafts->profile(view.ray(node, 0)); });
    if (frame.beams) beams_.emplace(ringed_, shift, [&](Int2 node) { return frame.beams->profile(view.ray(node, 0)); });
  }

  std::vector<Vec4> render() {
    sample_once();
    if (frame_.ring == 0) return std::move(colors_);
    if (frame_.ring > 1) settle_penumbras();
    std::vector<Int2> doubtful = doubtful_pixels();
    std::vector<Int2> noisy;
    if (frame_.effort.noisy_samples > 0) {
      const auto rest =
          std::stable_partition(doubtful.begin(), doubtful.end(), [&](Int2 pixel) { return !needs_many(pixel); });
      noisy.assign(rest, doubtful.end());
      doubtful.erase(rest, doubtful.end());
    }
    const Unsettled left = resample(doubtful, frame_.edge, 0);
    if (frame_.effort.noisy_samples > 0) {
      append(noisy, left.noisy);
      resample(left.grainy, frame_.more, frame_.edge.count());
      resample(noisy, frame_.noisy, 0);
    }
    return std::move(colors_);
  }

 private:
  struct First {
    // The square root of the light, which is about how it will look.
    Vec4 look;
    float distance;
    uint32_t body;
    // A bit for each source: as in its Patch, and whether the pixel is in that one's penumbra.
    uint32_t seen;
    uint32_t hidden;
    uint32_t doubts;
  };

  // The rays of a few pixels.
  struct Bundle : Samples {
    Packet<Int2> pixels;
  };

  Ray ray_at(Int2 pixel, Vec2 offset) const {
    const PixelLattice<Ray>::Cell cell = rays_.cell(pixel, offset);
    const Vec3 direction = cell.blend([](const Ray& node) { return node.direction; });
    const Vec3 base = cell.upper->origin;
    return {base + cell.blend([&](const Ray& node) { return node.origin - base; }), 0.5F, direction};
  }

  // Fills lanes from `lane` on with `count` samples of a pattern, from its sample `first`.
  void aim(Bundle& bundle, size_t lane, Int2 pixel, const Pattern& pattern, uint32_t first, uint32_t count) const {
    const Ray middle = ray_at(pixel, Vec2(0));
    const PixelLattice<Ray>::Cell cell = rays_.cell(pixel, Vec2(0));
    const Ray& corner = *cell.upper;
    const glm::mat2x3 turns((cell.upper[1].direction - corner.direction) * 0.25F,
                            (cell.lower->direction - corner.direction) * 0.25F);
    const glm::mat2x3 moves((cell.upper[1].origin - corner.origin) * 0.25F,
                            (cell.lower->origin - corner.origin) * 0.25F);
    const Pattern::Shuffle shuffle = pattern.shuffle(pixel_key(pixel));
    for (uint32_t index = first; index < first + count; ++index, ++lane) {
      const Vec2 offset = pattern.offset(index);
      const Vec3 direction = middle.direction + turns * offset;
      bundle.pixels[lane] = pixel;
      bundle.rays[lane] = {middle.origin + moves * offset, pattern.time(shuffle, index),
                           direction * (1 / glm::length(direction))};
      if (frame_.takes_chances) bundle.chances[lane] = pattern.chance(shuffle, index);
      bundle.chances[lane].doubts = first_[ringed_.index(pixel)].doubts;
      bundle.lanes.add(lane);
    }
  }

  float sunlit(Int2 pixel, float distance) const {
    const float place = frame_.shafts->place(distance);
    const auto step = static_cast<size_t>(place);
    const Vec2 pair = shafts_->cell(pixel, Vec2(0)).blend([&](const Shafts::Profile& node) {
      return Vec2(node[step], node[step + 1]);
    });
    return glm::mix(pair.x, pair.y, place - static_cast<float>(step));
  }

  void trace(const Bundle& bundle, size_t pixel_lanes, Patches& patches) {
    frame_.shader.shade(bundle, pixel_lanes, recent_, patches);
    for (size_t index = 0; index < patches.count && frame_.light.hazy(); ++index)
      if (Patch& patch = patches.all[index]; patch.body != Hit::nothing)
        patch.pass_through(frame_.light.haze(bundle.rays[patch.lane], patch.distance));
    for (size_t index = 0; index < patches.count && beams_; ++index) {
      Patch& patch = patches.all[index];
      const auto along = [place = frame_.beams->place(patch.depth)](const Beams::Profile& node) {
        return Beams::at(node, place);
      };
      patch.pass_through({Rgb(1), beams_->cell(bundle.pixels[patch.lane], Vec2(0)).blend(along)});
    }
    for (size_t index = 0; index < patches.count && frame_.light.water(); ++index) {
      Patch& patch = patches.all[index];
      const float sun = shafts_ ? sunlit(bundle.pixels[patch.lane], patch.distance) : 1;
      patch.pass_through(frame_.light.veil(bundle.rays[patch.lane], patch.distance, sun));
    }
  }

  Vec4 light_of(const Patch& patch) const {
    return frame_.clear && patch.body == Hit::nothing ? Vec4(0) : Vec4(patch.radiance, patch.cover);
  }
  Vec4 look_of(Vec4 light) const { return {glm::sqrt(glm::max(Rgb(light), 0.0F) * frame_.per_white), light.a}; }

  void tally(const Patches& patches, const Patch& patch) {
    if (tallied_.empty() || (frame_.clear && patch.body == Hit::nothing)) return;
    const auto rays = static_cast<float>(patch.rays);
    frame_.tally.add_water(tallied_, patch.water * rays);
    patches.for_each_body(patch,
                          [&](uint32_t body, float share) { frame_.tally.add_cover(tallied_, body, share * rays); });
  }

  // Gives a pixel the mean of its samples' light and tally, with what it had counting as `kept` more.
  void store(Int2 pixel, Vec4 light, float kept, float share) {
    Vec4* value = &colors_[tile_.index(pixel)];
    *value = (*value * kept + light) * share;
    for (Vec4& sum : tallied_) {
      value += tile_.area();
      *value = (*value * kept + std::exchange(sum, Vec4(0))) * share;
    }
  }

  void sample_once() {
    for_each_block(ringed_, [&](const Packet<Int2>& pixels, Lanes lanes) {
      Bundle bundle;
      for (const size_t lane : lanes) {
        aim(bundle, lane, pixels[lane], frame_.single, 0, 1);
        bundle.chances[lane].source = frame_.effort.penumbra_rays > 0 ? source_point(pixels[lane]) : Vec2(0);
      }
      keep_first(bundle);
    });
  }

  void keep_first(const Bundle& bundle) {
    Patches patches;
    trace(bundle, 1, patches);
    for (const Patch& patch : patches) {
      const Int2 pixel = bundle.pixels[patch.lane];
      First& first = first_[ringed_.index(pixel)];
      first = {look_of(light_of(patch)),
               frame_.light.glass() ? patch.depth : patch.distance,
               patch.body,
               patch.seen,
               patch.hidden,
               first.doubts};
      if (!tile_.contains(pixel)) continue;
      tally(patches, patch);
      store(pixel, light_of(patch), 0, 1);
    }
  }

  // Shades those pixels again, with many shadow rays. Only then can their neighbors tell an edge from the noise.
  void settle_penumbras() {
    std::vector<Int2> pixels;
    for_each_block(tile_.grown(1), [&](const Packet<Int2>& block, Lanes lanes) {
      for (const size_t lane : lanes)
        if (First& first = first_[ringed_.index(block[lane])]; (first.doubts = doubts_at(&first, ringed_.size.x)) != 0)
          pixels.push_back(block[lane]);
    });
    for (size_t next = 0; next < pixels.size();) {
      Bundle bundle;
      for (size_t lane = 0; lane < packet_size && next < pixels.size(); ++lane)
        aim(bundle, lane, pixels[next++], frame_.single, 0, 1);
      keep_first(bundle);
    }
  }

  // On the starkest edges of a soft or vivid body, a few samples would only be wasted, or all miss a sliver.
  bool needs_many(Int2 pixel) const {
    const First* here = &first_[ringed_.index(pixel)];
    const Adaptive::Traits own = frame_.traits_of(here->body);
    const std::array steps{-1, 1, -ringed_.size.x, ringed_.size.x};
    return std::any_of(steps.begin(), steps.end(), [&](int step) {
      const float contrast = largest(glm::abs(here[step].look - here->look));
      const Adaptive::Traits near = frame_.traits_of(here[step].body);
      return own.vivid || near.vivid ? contrast > vivid_contrast
                                     : contrast > stark_contrast && (own.plump || near.plump);
    });
  }

  // Whether the distance jumps, as where one part of a body hides another.
  bool steps_at(const First* here) const {
    const auto bend = [&](int step) {
      return std::abs(here[step].distance + here[-step].distance - 2 * here->distance);
    };
    return std::max(bend(1), bend(ringed_.size.x)) > 0.004F * here->distance;
  }

  bool on_edge(Int2 pixel) const {
    const First* here = &first_[ringed_.index(pixel)];
    float contrast = 0;
    bool outline = false;
    const bool stepped = steps_at(here);
    for (const int step : {-1, 1, -ringed_.size.x, ringed_.size.x}) {
      const Vec4 difference = glm::abs(here[step].look - here->look);
      contrast = std::max({contrast, largest(difference), difference.a});
      outline = outline || here[step].body != here->body;
    }
    // Between two bodies that look alike there may be a sliver of something else.
    return contrast > frame_.effort.edge_contrast * (outline ? 0.3F
                                                     : frame_.traits_of(here->body).speckled && !stepped
                                                         ? speckle_allowance
                                                         : 1);
  }

  // Block by block, so that the pixels of a packet are neighbors.
  std::vector<Int2> doubtful_pixels() const {
    static_assert(Watch::block == 4);
    std::vector<Int2> pixels;
    const Int2 first_block = tile_.origin >> 2;
    for_each_block(
        {first_block, ((tile_.end() - 1) >> 2) + 1 - first_block}, [&](const Packet<Int2>& blocks, Lanes lanes) {
          Packet<Ray> rays;
          for (const size_t lane : lanes) rays[lane] = frame_.light.entered(ray_at(blocks[lane] * 4, Vec2(1.5F)));
          const Packet<float> watched = frame_.watch.distances(rays, lanes);
          for (const size_t lane : lanes) {
            for (int within = 0; within < 16; ++within) {
              const Int2 pixel =
                  blocks[lane] * 4 + Int2((within & 1) | (within >> 1 & 2), (within >> 1 & 1) | (within >> 2 & 2));
              if (tile_.contains(pixel) && (watched[lane] < first_[ringed_.index(pixel)].distance || on_edge(pixel)))
                pixels.push_back(pixel);
            }
          }
        });
    return pixels;
  }

  // The patches of one pixel.
  struct Sums {
    Vec4 radiance{0};
    // Of red, green, blue and the luminance.
    Vec4 look{0};
    Vec4 look_squared{0};
    uint32_t rays = 0;
    bool noisy = false;
    bool grainy = false;
    bool vivid = false;
  };

  void add(Sums& sums, const Patch& patch) const {
    const auto rays = static_cast<float>(patch.rays);
    sums.radiance += light_of(patch) * rays;
    sums.rays += patch.rays;
    sums.noisy = sums.noisy || patch.noisy;
    if (frame_.effort.noisy_samples == 0) return;
    const Vec4 brightness = glm::clamp(Vec4(patch.radiance, luminance(patch.radiance)) * frame_.per_white, 0.0F, 4.0F);
    sums.vivid = sums.vivid || frame_.traits_of(patch.body).vivid;
    sums.look += glm::sqrt(brightness) * rays;
    sums.look_squared += (brightness + patch.variance * frame_.per_white) * rays;
    sums.grainy = sums.grainy || frame_.traits_of(patch.body).grainy;
  }

  struct Unsettled {
    std::vector<Int2> grainy;
    std::vector<Int2> noisy;

    void consider(Int2 pixel, const Sums& sums) {
      const auto rays = static_cast<float>(sums.rays);
      const Vec4 variances = sums.look_squared / rays - sums.look * sums.look / square(rays);
      const float variance = sums.vivid ? largest(variances) : variances.w;
      if (sums.noisy || variance > square(sums.vivid    ? vivid_deviation
                                          : sums.grainy ? glaring_deviation
                                                        : usual_deviation))
        noisy.push_back(pixel);
      else if (sums.grainy && variance > square(grainy_deviation))
        grainy.push_back(pixel);
    }
  };

  // Gives each pixel the mean of a pattern, in which what it had counts as `kept` samples.
  Unsettled resample(const std::vector<Int2>& pixels, const Pattern& pattern, uint32_t kept) {
    const uint32_t pixel_lanes = std::min<uint32_t>(pattern.count(), packet_size);
    const float share = 1 / static_cast<float>(pattern.count() + kept);
    Unsettled left;
    Sums sums;
    uint32_t sample = 0;
    for (size_t next = 0; next < pixels.size();) {
      Bundle bundle;
      for (size_t lane = 0; lane < packet_size && next < pixels.size(); lane += pixel_lanes) {
        aim(bundle, lane, pixels[next], pattern, sample, pixel_lanes);
        sample = (sample + pixel_lanes) & (pattern.count() - 1);
        next += sample == 0 ? 1 : 0;
      }
      Patches patches;
      trace(bundle, pixel_lanes, patches);
      for (const Patch& patch : patches) {
        add(sums, patch);
        tally(patches, patch);
        if (sums.rays < pattern.count()) continue;
        store(bundle.pixels[patch.lane], sums.radiance, static_cast<float>(kept), share);
        left.consider(bundle.pixels[patch.lane], sums);
        sums = {};
      }
    }
    return left;
  }

  const Adaptive& frame_;
  Rect tile_;
  Rect ringed_;
  PixelLattice<Ray> rays_;
  std::optional<PixelLattice<Shafts::Profile>> shafts_;
  std::optional<PixelLattice<Beams::Profile>> beams_;
  SceneryProbes::Recent recent_;
  std::vector<First> first_;
  // For the pixel in hand.
  std::vector<Vec4> tallied_;
  std::vector<Vec4> colors_;
};

}  // namespace

std::vector<Vec4> Adaptive::render(const View& view, const Rect& tile) const {
  return Tile(*this, view, tile).render();
}

}  // namespace throng::render
