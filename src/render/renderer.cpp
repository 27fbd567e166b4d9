#include "render/renderer.h"

#include <atomic>

#include "render/adaptive.h"
#include "render/reference.h"
#include "render/tasks.h"

namespace throng::render {
namespace {

// The angles of the finest and the coarsest pixel.
Vec2 pixel_angles(const layout::Screen& screen) {
  const auto direction = [&](layout::Pixel pixel) { return glm::normalize(screen.projection->sight(pixel).direction); };
  const layout::Pixel middle = layout::Pixel(screen.window.origin) + 0.5 * layout::Pixel(screen.window.size);
  const auto angle =
      static_cast<float>(glm::length(direction(middle + layout::Pixel(0.01, 0)) - direction(middle)) * 100);
  return {angle, angle};
}

template <typename Sampling>
media::Image render_tiles(const Sampling& sampling, const View& view, const Rect& area,
                          const Renderer::Report& report) {
  media::Image image(area.size);
  const Int2 counts = (area.size + Sampling::tile_size - 1) / Sampling::tile_size;
  const size_t total = Rect{{0, 0}, counts}.area();
  std::atomic<size_t> done = 0;
  run_tasks(total, [&](size_t index) {
    // Down each column of tiles in turn: a panorama's bodies stay in the cache that way.
    const Int2 place(index / counts.y, index % counts.y);
    const Rect tile = Rect{area.origin + place * Sampling::tile_size, Sampling::tile_size}.within(area);
    const std::vector<Rgb> colors = sampling.render(view, tile);
    for (int y = tile.origin.y; y < tile.end().y; ++y)
      std::copy_n(&colors[tile.index({tile.origin.x, y})], tile.size.x, &image[Int2(tile.origin.x, y) - area.origin]);
    if (report) report(static_cast<double>(++done) / static_cast<double>(total));
  });
  return image;
}

}  // namespace

struct Renderer::Cache {
  Device device;
  Prototypes prototypes;
};

Renderer::Renderer(Quality quality, const Settings& settings)
    : quality_(quality), settings_(settings), cache_(std::make_unique<Cache>()) {}

Renderer::~Renderer() = default;

media::Image Renderer::render(const stage::Snapshot& snapshot, const layout::Screen& screen, const Rect& crop,
                              const Report& report) {
  const Vec2 angles = pixel_angles(screen);
  const Acuity acuity{snapshot.camera.position, angles.x};
  const Effort effort = Effort::of(quality_);
  const Cast cast(cache_->device, snapshot, acuity, effort, cache_->prototypes);
  const Light light(snapshot.environment, snapshot.time);
  const View view(*screen.projection, snapshot.camera);
  const Rect area{screen.window.origin + crop.origin, crop.size};
  if (quality_ == Quality::reference) return render_tiles(Reference{{cast, light}, settings_}, view, area, report);
  return render_tiles(Adaptive(cache_->device, cast, light, snapshot, acuity, angles.y, settings_, effort), view, area,
                      report);
}

}  // namespace throng::render
