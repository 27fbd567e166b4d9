#include "render/adaptive.h"

namespace throng::render {
namespace {

// Pixels of blur beyond which a few moments show as grain.
constexpr float grainy_blur = 10;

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
    shafts_.emplace(ringed_, frame.acuity.pixel_angle < 0.002F ? 3 : 2,
                    [&](Int2 node) { return frame.shafts->profile(view.ray(node, 0)); });
  }

  std::vector<Rgb> render() {
    sample_once();
    const std::vector<Int2> noisy = resample(doubtful_pixels(), frame_.edge);
    if (frame_.effort.noisy_samples > 0) resample(noisy, frame_.noisy);
    return std::move(colors_);
  }

 private:
  struct First {
    // The square root of the light, which is about how it will look.
    Rgb look;
    float distance;
    uint32_t body;
  };

  struct Spot {
    Int2 pixel;
    Pattern::Point point;
  };

  Ray ray_at(Int2 pixel, Vec2 offset, float time) const {
    const PixelLattice<Ray>::Cell cell = rays_.cell(pixel, offset);
    const Vec3 direction = cell.blend([](const Ray& node) { return node.direction; });
    const Vec3 base = cell.upper->origin;
    return {base + cell.blend([&](const Ray& node) { return node.origin - base; }), time, normalize_or(direction, world_up)};
  }

  float sunlit(Int2 pixel, float distance) const {
    const float place = frame_.shafts->place(distance);
    const auto step = static_cast<size_t>(place);
    const Vec2 pair = shafts_->cell(pixel, Vec2(0)).blend([&](const Shafts::Profile& node) { return Vec2(node[step], node[step + 1]); });
    return glm::mix(pair.x, pair.y, place - static_cast<float>(step));
  }

  void trace(const Packet<Spot>& spots, Lanes lanes, Packet<Sample>& samples) {
    Packet<Ray> rays;
    Packet<Chance> chances;
    for (size_t lane = 0; lane < packet_size; ++lane) {
      if (!lanes[lane]) continue;
      rays[lane] = ray_at(spots[lane].pixel, spots[lane].point.offset, spots[lane].point.time);
      chances[lane] = spots[lane].point.chance;
    }
    frame_.shader.shade(rays, chances, lanes, recent_, samples);
    for (size_t lane = 0; lane < packet_size && shafts_; ++lane) {
      if (!lanes[lane]) continue;
      Sample& sample = samples[lane];
      sample.radiance = frame_.light.veil(rays[lane], sample.distance, sunlit(spots[lane].pixel, sample.distance)).over(sample.radiance);
    }
  }

  Rgb look_of(Rgb radiance) const { return glm::sqrt(glm::max(radiance, 0.0F) / frame_.white); }

  // Calls visit(cells, lanes) on the four by four blocks of an area.
  template <typename Visit>
  static void for_each_block(const Rect& area, const Visit& visit) {
    for (int y = area.origin.y; y < area.end().y; y += 4) {
      for (int x = area.origin.x; x < area.end().x; x += 4) {
        Packet<Int2> cells;
        Lanes lanes;
        for (size_t lane = 0; lane < packet_size; ++lane) {
          cells[lane] = Int2(x, y) + Int2(lane % 4, lane / 4);
          lanes[lane] = area.contains(cells[lane]);
        }
        visit(cells, lanes);
      }
    }
  }

  void sample_once() {
    for_each_block(ringed_, [&](const Packet<Int2>& pixels, Lanes lanes) {
      Packet<Spot> spots;
      for (size_t lane = 0; lane < packet_size; ++lane) spots[lane] = {pixels[lane], frame_.single.point(pixel_key(pixels[lane]), 0)};
      Packet<Sample> samples;
      trace(spots, lanes, samples);
      for (size_t lane = 0; lane < packet_size; ++lane) {
        if (!lanes[lane]) continue;
        const Sample& sample = samples[lane];
        first_[ringed_.index(pixels[lane])] = {look_of(sample.radiance), sample.distance, sample.body};
        if (tile_.contains(pixels[lane])) colors_[tile_.index(pixels[lane])] = sample.radiance;
      }
    });
  }

  bool on_edge(Int2 pixel) const {
    const First* here = &first_[ringed_.index(pixel)];
    float contrast = 0;
    bool outline = false;
    for (const int step : {-1, 1, -ringed_.size.x, ringed_.size.x}) {
      contrast = std::max(contrast, largest(glm::abs(here[step].look - here->look)));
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
    for_each_block({first_block, ((tile_.end() - 1) >> 2) + 1 - first_block}, [&](const Packet<Int2>& blocks, Lanes lanes) {
      Packet<Ray> rays;
      for (size_t lane = 0; lane < packet_size; ++lane)
        if (lanes[lane]) rays[lane] = ray_at(blocks[lane] * 4, Vec2(1.5F), 0);
      const Packet<float> watched = frame_.watch.distances(rays, lanes);
      for (size_t lane = 0; lane < packet_size; ++lane) {
        for (int within = 0; within < 16 && lanes[lane]; ++within) {
          const Int2 pixel = blocks[lane] * 4 + Int2((within & 1) | (within >> 1 & 2), (within >> 1 & 1) | (within >> 2 & 2));
          if (tile_.contains(pixel) && (watched[lane] < first_[ringed_.index(pixel)].distance || on_edge(pixel))) pixels.push_back(pixel);
        }
      }
    });
    return pixels;
  }

  bool grainy(const Sample& sample) const {
    return sample.noisy || (sample.body != Hit::nothing && frame_.blurs[sample.body] > grainy_blur);
  }

  // Replaces each pixel with the mean of a pattern. Returns those that are still noisy.
  std::vector<Int2> resample(const std::vector<Int2>& pixels, const Pattern& pattern) {
    struct Sums {
      Rgb radiance{0};
      float look = 0;
      float look_squared = 0;
      bool grainy = false;
    };
    std::vector<Int2> noisy;
    Sums sums;
    const auto shift = static_cast<unsigned>(std::countr_zero(pattern.count()));
    const uint32_t last = pattern.count() - 1;
    const float share = 1 / static_cast<float>(pattern.count());
    const size_t total = pixels.size() << shift;
    for (size_t start = 0; start < total; start += packet_size) {
      const size_t count = std::min(packet_size, total - start);
      Packet<Spot> spots;
      for (size_t lane = 0; lane < count; ++lane) {
        const Int2 pixel = pixels[(start + lane) >> shift];
        spots[lane] = {pixel, pattern.point(pixel_key(pixel), (start + lane) & last)};
      }
      Packet<Sample> samples;
      trace(spots, first_lanes(count), samples);
      for (size_t lane = 0; lane < count; ++lane) {
        const float brightness = std::clamp(luminance(samples[lane].radiance) / frame_.white, 0.0F, 1.0F);
        sums = {sums.radiance + samples[lane].radiance, sums.look + std::sqrt(brightness), sums.look_squared + brightness,
                sums.grainy || grainy(samples[lane])};
        if (((start + lane) & last) != last) continue;
        colors_[tile_.index(spots[lane].pixel)] = sums.radiance * share;
        const float variance = sums.look_squared * share - square(sums.look * share);
        if (sums.grainy && variance > square(frame_.effort.edge_contrast)) noisy.push_back(spots[lane].pixel);
        sums = {};
      }
    }
    return noisy;
  }

  const Adaptive& frame_;
  Rect tile_;
  Rect ringed_;
  PixelLattice<Ray> rays_;
  std::optional<PixelLattice<Shafts::Profile>> shafts_;
  SceneryProbes::Recent recent_;
  std::vector<First> first_;
  std::vector<Rgb> colors_;
};

}  // namespace

Adaptive::Adaptive(const Device& device, const Cast& cast, const Light& frame_light, const stage::Snapshot& snapshot,
                   const Acuity& frame_acuity, float widest_pixel, const Settings& settings, const Effort& frame_effort)
    : light(frame_light),
      acuity(frame_acuity),
      effort(frame_effort),
      white(light.white(acuity.eye.y)),
      shader(cast, light, snapshot, acuity, settings, effort),
      watch(device, cast, acuity, widest_pixel, effort),
      single(1, settings),
      edge(effort.edge_samples, settings),
      noisy(std::max(1, effort.noisy_samples), settings) {
  if (light.water()) shafts.emplace(*light.water(), cast.tracer(), acuity.eye);
  for (const Actor& actor : cast.actors()) blurs.push_back(travel(actor) / acuity.footprint(actor.center()));
}

std::vector<Rgb> Adaptive::render(const View& view, const Rect& tile) const { return Tile(*this, view, tile).render(); }

}  // namespace throng::render
