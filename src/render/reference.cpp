#include "render/reference.h"

namespace throng::render {
namespace {

// Each ray passes a sheer surface, or stops there, by chance.
void look_through(const PathTracer& paths, Packet<Ray>& rays, Lanes lanes, uint32_t key, Packet<Hit>& hits,
                  Packet<Passage>& passages) {
  for (int layer = 0; !lanes.empty(); ++layer) {
    Packet<Passage> next;
    paths.light.look(paths.cast.tracer(), rays, lanes, hits, next);
    Lanes passing;
    for (const size_t lane : lanes) {
      Ray& ray = rays[lane];
      Hit& hit = hits[lane];
      paths.light.clip(ray, hit);
      passages[lane] = layer == 0 ? next[lane] : passages[lane].then(next[lane]);
      if (!hit || layer == most_sheer_layers || !paths.cast.actors()[hit.body].prototype->sheer()) continue;
      if (unit_float(scramble(scramble(key + lane) + layer)) >= paths.cast.surface(ray, hit, 0).clear) continue;
      passages[lane].veil = passages[lane].veil.then(paths.light.veil(ray, hit.distance));
      ray = past(ray, hit);
      passing.add(lane);
    }
    lanes = passing;
  }
}

// Leaves the sums of the tally in `tallied`.
Vec4 render_pixel(const Reference& frame, const View& view, Int2 pixel, std::span<Vec4> tallied) {
  const Light& light = frame.paths.light;
  const uint32_t key = pixel_key(pixel) + scramble(static_cast<uint32_t>(frame.settings.reference_seed));
  const auto total = static_cast<size_t>(frame.settings.reference_samples);
  glm::dvec4 sum(0);
  for (size_t start = 0; start < total; start += packet_size) {
    const Lanes lanes = Lanes::first(std::min(packet_size, total - start));
    Packet<Ray> sights;
    Packet<float> chances{};
    for (const size_t lane : lanes) {
      Sampler lens(key, static_cast<uint32_t>(start + lane));
      const layout::Pixel offset = frame.settings.pixel_offset(lens.next());
      const Vec2 even = lens.next();
      sights[lane] = view.ray(layout::Pixel(pixel) + 0.5 + offset, even.x);
      chances[lane] = even.y;
    }
    Packet<Ray> rays = sights;
    Packet<Hit> hits;
    Packet<Passage> passages;
    look_through(frame.paths, rays, lanes, scramble(key) + start, hits, passages);
    for (const size_t lane : lanes) {
      if (!hits[lane] && frame.settings.clear()) continue;
      Sampler path(~key, static_cast<uint32_t>(start + lane));
      const Passage& passage = passages[lane];
      const PathTracer::Seen seen = frame.paths.seen(rays[lane], hits[lane], frame.settings.bounces, path);
      Veil veil = passage.veil.then(seen.veil);
      if (passage.depth > 0)
        veil.added += light.beams(light.entered(sights[lane]).at(chances[lane] * passage.depth)) * passage.depth;
      sum += Vec4(veil.over(seen.radiance), 1);
      frame.tally.add_water(tallied, veil.added);
      frame.tally.add_cover(tallied, hits[lane].body, 1);
    }
  }
  return sum / static_cast<double>(total);
}

}  // namespace

std::vector<Vec4> Reference::render(const View& view, const Rect& tile) const {
  std::vector<Vec4> colors(tile.area() * (1 + tally.passes().size()));
  for (int y = tile.origin.y; y < tile.end().y; ++y) {
    for (int x = tile.origin.x; x < tile.end().x; ++x) {
      std::vector<Vec4> tallied(tally.passes().size());
      const size_t index = tile.index({x, y});
      colors[index] = render_pixel(*this, view, {x, y}, tallied);
      for (const Vec4& sum : tallied)
        colors[index + (&sum - tallied.data() + 1) * tile.area()] =
            sum / static_cast<float>(settings.reference_samples);
    }
  }
  return colors;
}

}  // namespace throng::render
