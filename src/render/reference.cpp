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

Vec4 render_pixel(const Reference& frame, const View& view, Int2 pixel) {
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
      Rgb seen = passage.veil.over(frame.paths.seen(rays[lane], hits[lane], frame.settings.bounces, path));
      if (passage.depth > 0)
        seen += light.beams(light.entered(sights[lane]).at(chances[lane] * passage.depth)) * passage.depth;
      sum += Vec4(seen, 1);
    }
  }
  return sum / static_cast<double>(total);
}

}  // namespace

std::vector<Vec4> Reference::render(const View& view, const Rect& tile) const {
  std::vector<Vec4> colors;
  for (int y = tile.origin.y; y < tile.end().y; ++y)
    for (int x = tile.origin.x; x < tile.end().x; ++x) colors.push_back(render_pixel(*this, view, {x, y}));
  return colors;
}

}  // namespace throng::render
