#include "render/adaptive.h"

#include <glm/mat2x3.hpp>

#include "base/lists.h"

namespace throng::render {
namespace {

// Pixels of blur beyond which a few moments show as grain.
constexpr float grainy_blur = 10;
// How much the looks of a pixel's samples may deviate before it gets more: on a grainy body, and elsewhere.
constexpr float grainy_deviation = 0.05F;
constexpr float usual_deviation = 0.12F;
// On a grainy body, the more that it gets is only a few, unless they deviate by this much.
constexpr float glaring_deviation = 0.2F;
constexpr float stark_contrast = 0.3F;

// A pixel and its four neighbors look at five points round the sun's rim, so they differ anywhere in a penumbra.
Vec2 sun_rim(Int2 pixel) {
  constexpr std::array<Vec2, 5> points{{{0.97F, 0}, {0.3F, 0.92F}, {-0.78F, 0.57F}, {-0.78F, -0.57F}, {0.3F, -0.92F}}};
  return points[((pixel.x + 2 * pixel.y) % 5 + 5) % 5];
}

class Tile {
 public:
  Tile(const Adaptive& frame, const View& view, const Rect& tile)
      : frame_(frame),
        tile_(tile),
        ringed_(tile.grown(1)),
        // Between these nodes every projection is straight to a small part of a pixel.
        rays_(ringed_, 2, [&](Int2 node) { return view.ray(node, 0); }),
        first_(ringed_.area()),
        colors_(tile.area()) {
    if (!frame.shafts) return;
    shafts_.emplace(ringed_, frame.acuity.pixel_angle + 0.2F * frame.acuity.pixel_width < 0.002F ? 3 : 2,
                    [&](Int2 node) { return frame.shafts->profile(view.ray(node, 0)); });
  }

  std::vector<Vec4> render() {
    sample_once();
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
    Patch::Sun sun;
    bool soft;
  };

  // The rays of a few pixels.
  struct Bundle {
    Packet<Int2> pixels;
    Packet<Ray> rays;
    Packet<Chance> chances{};
    Lanes lanes;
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
    frame_.shader.shade(bundle.rays, bundle.chances, bundle.lanes, pixel_lanes, recent_, patches);
    for (size_t index = 0; index < patches.count && frame_.light.water(); ++index) {
      Patch& patch = patches.all[index];
      const float sun = shafts_ ? sunlit(bundle.pixels[patch.lane], patch.distance) : 1;
      patch.radiance = frame_.light.veil(bundle.rays[patch.lane], patch.distance, sun).over(patch.radiance);
    }
  }

  Vec4 light_of(const Patch& patch) const {
    return frame_.clear && patch.body == Hit::nothing ? Vec4(0) : Vec4(patch.radiance, 1);
  }
  Vec4 look_of(Vec4 light) const { return {glm::sqrt(glm::max(Rgb(light), 0.0F) * frame_.per_white), light.a}; }

  // Calls visit(cells, lanes) on the four by four blocks of an area.
  template <typename Visit>
  static void for_each_block(const Rect& area, const Visit& visit) {
    for (int y = area.origin.y; y < area.end().y; y += 4) {
      for (int x = area.origin.x; x < area.end().x; x += 4) {
        Packet<Int2> cells;
        Lanes lanes;
        for (size_t lane = 0; lane < packet_size; ++lane) {
          cells[lane] = Int2(x, y) + Int2(lane % 4, lane / 4);
          lanes.add(lane, area.contains(cells[lane]));
        }
        visit(cells, lanes);
      }
    }
  }

  void sample_once() {
    for_each_block(ringed_, [&](const Packet<Int2>& pixels, Lanes lanes) {
      Bundle bundle;
      for (const size_t lane : lanes) {
        aim(bundle, lane, pixels[lane], frame_.single, 0, 1);
        bundle.chances[lane].sun = sun_rim(pixels[lane]);
      }
      Patches patches;
      trace(bundle, 1, patches);
      for (const Patch& patch : patches) {
        const Int2 pixel = pixels[patch.lane];
        first_[ringed_.index(pixel)] = {look_of(light_of(patch)), patch.distance, patch.body, patch.sun,
                                        patch.body != Hit::nothing && frame_.soft[patch.body]};
        if (tile_.contains(pixel)) colors_[tile_.index(pixel)] = light_of(patch);
      }
    });
  }

  // In a penumbra, or on a soft body's starkest edges, a few samples would only be wasted.
  bool needs_many(Int2 pixel) const {
    const First* here = &first_[ringed_.index(pixel)];
    unsigned suns = 0;
    for (const int step : {0, -1, 1, -ringed_.size.x, ringed_.size.x}) {
      const First& near = here[step];
      if (near.body == here->body) suns |= 1U << static_cast<unsigned>(near.sun);
      if ((near.soft || here->soft) && largest(glm::abs(near.look - here->look)) > stark_contrast) return true;
    }
    return suns >> 1U == 3;
  }

  bool on_edge(Int2 pixel) const {
    const First* here = &first_[ringed_.index(pixel)];
    float contrast = 0;
    bool outline = false;
    for (const int step : {-1, 1, -ringed_.size.x, ringed_.size.x}) {
      const Vec4 difference = glm::abs(here[step].look - here->look);
      contrast = std::max({contrast, largest(difference), difference.a});
      outline = outline || here[step].body != here->body;
    }
    // Between two bodies that look alike there may be a sliver of something else.
    return contrast > frame_.effort.edge_contrast * (outline ? 0.3F : 1);
  }

  // Block by block, so that the pixels of a packet are neighbors.
  std::vector<Int2> doubtful_pixels() const {
    static_assert(Watch::block == 4);
    std::vector<Int2> pixels;
    const Int2 first_block = tile_.origin >> 2;
    for_each_block(
        {first_block, ((tile_.end() - 1) >> 2) + 1 - first_block}, [&](const Packet<Int2>& blocks, Lanes lanes) {
          Packet<Ray> rays;
          for (const size_t lane : lanes) rays[lane] = ray_at(blocks[lane] * 4, Vec2(1.5F));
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
    float look = 0;
    float look_squared = 0;
    uint32_t rays = 0;
    bool noisy = false;
    bool grainy = false;
  };

  void add(Sums& sums, const Patch& patch) const {
    const auto rays = static_cast<float>(patch.rays);
    sums.radiance += light_of(patch) * rays;
    sums.rays += patch.rays;
    sums.noisy = sums.noisy || patch.noisy;
    if (frame_.effort.noisy_samples == 0) return;
    const float brightness = std::clamp(luminance(patch.radiance) * frame_.per_white, 0.0F, 4.0F);
    sums.look += std::sqrt(brightness) * rays;
    sums.look_squared += (brightness + patch.variance * frame_.per_white) * rays;
    sums.grainy = sums.grainy || (patch.body != Hit::nothing && frame_.grainy[patch.body]);
  }

  struct Unsettled {
    std::vector<Int2> grainy;
    std::vector<Int2> noisy;

    void consider(Int2 pixel, const Sums& sums) {
      const auto rays = static_cast<float>(sums.rays);
      const float variance = sums.look_squared / rays - square(sums.look / rays);
      if (sums.noisy || variance > square(sums.grainy ? glaring_deviation : usual_deviation))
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
        if (sums.rays < pattern.count()) continue;
        Vec4& color = colors_[tile_.index(bundle.pixels[patch.lane])];
        color = (color * static_cast<float>(kept) + sums.radiance) * share;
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
  SceneryProbes::Recent recent_;
  std::vector<First> first_;
  std::vector<Vec4> colors_;
};

}  // namespace

Adaptive::Adaptive(const Device& device, const Cast& cast, const Light& frame_light, const stage::Snapshot& snapshot,
                   const Acuity& frame_acuity, const Acuity& coarsest, const Settings& settings,
                   const Effort& frame_effort)
    : light(frame_light),
      acuity(frame_acuity),
      effort(frame_effort),
      clear(settings.clear()),
      per_white(1 / light.white(acuity.eye.y)),
      shader(cast, light, snapshot, acuity, settings, effort),
      watch(device, cast, acuity, coarsest, effort),
      single(1, settings),
      edge(effort.edge_samples, settings),
      more(16, settings),
      noisy(std::max(1, effort.noisy_samples), settings) {
  if (light.water() && acuity.eye.y < light.water()->sea().level() + 5)
    shafts.emplace(*light.water(), cast.tracer(), acuity.eye);
  for (const Actor& actor : cast.actors()) {
    soft.push_back(actor.role == Role::soft);
    grainy.push_back(travel(actor) > grainy_blur * acuity.footprint(actor.center()) ||
                     (actor.role == Role::crowd && cast.material(actor).mirror > 0));
  }
  takes_chances =
      light.has_soft_sun() || std::any_of(snapshot.batches.begin(), snapshot.batches.end(),
                                          [](const stage::Batch& batch) { return batch.material.mirror > 0; });
}

std::vector<Vec4> Adaptive::render(const View& view, const Rect& tile) const {
  return Tile(*this, view, tile).render();
}

}  // namespace throng::render
