#include "render/sparing.h"

#include "base/lists.h"
#include "base/parallel.h"
#include "render/view.h"

namespace throng::render {
namespace {

constexpr float least_pixels = 0.7F;
constexpr size_t large_crowd = 500;
constexpr uint32_t enlargement = 3;

class Sparer {
 public:
  Sparer(const stage::Snapshot& snapshot, const Acuity& acuity, std::span<const Target> targets)
      : vantage_(snapshot.camera, snapshot.environment), acuity_(acuity), targets_(targets) {}

  std::vector<stage::Instance> kept(const stage::Batch& batch, std::span<const stage::Instance> instances) const {
    const shape::Body& body = *batch.body;
    const bool hair = body.strands && !body.strands->open.empty();
    const bool crowd = body.spine && batch.instances.size() > large_crowd;
    std::vector<stage::Instance> all;
    all.reserve(instances.size());
    for (const stage::Instance& instance : instances) {
      const shape::Placement& place = instance.open.placement;
      const float pixels_per_unit = place.scale / acuity_.footprint(place.position);
      if ((batch.dust || hair) && 2 * (hair ? body.strands->open[0].w : 1) * pixels_per_unit < least_pixels) continue;
      const bool unseen = crowd && !in_view(place.position, enlargement * body.spine->length * pixels_per_unit);
      if (unseen && instance.id % (enlargement * enlargement) != 0) continue;
      stage::Instance& own = all.emplace_back(instance);
      if (unseen) own.close.placement.scale = own.open.placement.scale *= enlargement;
    }
    return all;
  }

 private:
  // For a body so many pixels long.
  bool in_view(Vec3 point, float pixels) const {
    // A projection stretches one that is very near, and may not place it at all.
    if (pixels > 100) return true;
    const Vec3 seen = vantage_.in_layout(point);
    for (const Target& target : targets_)
      for (const layout::Panel& panel : target.screen->panels)
        if (const std::optional<layout::Pixel> pixel = panel.projection->locate(seen);
            pixel && panel.window.grown(static_cast<int>(0.6F * pixels) + 1).contains(glm::clamp(*pixel, -1e9, 1e9)))
          return true;
    return false;
  }

  Vantage vantage_;
  Acuity acuity_;
  std::span<const Target> targets_;
};

}  // namespace

stage::Snapshot spared(const stage::Snapshot& snapshot, const Acuity& acuity, std::span<const Target> targets) {
  constexpr size_t run = 1024;
  const Sparer sparer(snapshot, acuity, targets);
  stage::Snapshot less{snapshot.time, snapshot.camera, snapshot.environment, {}, snapshot.sketch};
  for (const stage::Batch& batch : snapshot.batches) {
    std::vector<std::vector<stage::Instance>> runs(divide_up(batch.instances.size(), run));
    parallel_chunks(batch.instances.size(), run, [&](size_t begin, size_t end) {
      runs[begin / run] = sparer.kept(batch, std::span(batch.instances).subspan(begin, end - begin));
    });
    stage::Batch own{batch.body, batch.material, {}, batch.dust, batch.grounded, batch.ridden};
    for (auto& each : runs) append(own.instances, std::move(each));
    if (!own.instances.empty()) less.batches.push_back(std::move(own));
  }
  return less;
}

}  // namespace throng::render
