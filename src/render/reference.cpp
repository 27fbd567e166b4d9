#include "render/reference.h"

namespace throng::render {
namespace {

Vec4 render_pixel(const Reference& frame, const View& view, Int2 pixel) {
  const uint32_t key = pixel_key(pixel) + scramble(static_cast<uint32_t>(frame.settings.reference_seed));
  const auto total = static_cast<size_t>(frame.settings.reference_samples);
  glm::dvec4 sum(0);
  for (size_t start = 0; start < total; start += packet_size) {
    const size_t count = std::min(packet_size, total - start);
    Packet<Ray> rays;
    Packet<Hit> hits;
    for (size_t lane = 0; lane < count; ++lane) {
      Sampler lens(key, static_cast<uint32_t>(start + lane));
      const layout::Pixel offset = frame.settings.pixel_offset(lens.next());
      rays[lane] = view.ray(layout::Pixel(pixel) + 0.5 + offset, lens.next().x);
    }
    frame.paths.cast.tracer().nearest(rays, Lanes::first(count), hits);
    for (size_t lane = 0; lane < count; ++lane) {
      frame.paths.light.clip(rays[lane], hits[lane]);
      Sampler path(~key, static_cast<uint32_t>(start + lane));
      if (hits[lane] || !frame.settings.clear())
        sum += Vec4(frame.paths.seen(rays[lane], hits[lane], frame.settings.bounces, path), 1);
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
