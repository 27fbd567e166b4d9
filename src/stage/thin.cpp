#include "stage/thin.h"

#include "base/random.h"

namespace throng::stage {

void Thin::describe(config::Table& table) {
  table.add("share", share, "That is hidden; a greater share hides the same ones and more").range(0, 1).cueable();
  config::Parameter& where = table.group("region", region, "Where they are hidden", shape::collider_kinds());
  where.by_default("everywhere").always_read = false;
  table.choice("axes", axes, {"scene", "camera"}, "Of the region; the camera's have +X right, +Y up and -Z ahead");
  table.add("border", border, "Width of the region's edge, across which a body dwindles")
      .range(0.01, 1e5)
      .unit("m")
      .cueable();
  table.add("fade", fade, "Time in which a body dwindles or grows, after a cue").range(0.01, 60).unit("s");
}

std::vector<std::pair<double, float>> fade_moments(double time, float fade) {
  constexpr int steps = 8;
  const double place = time * steps / fade;
  const double latest = std::floor(place);
  std::vector<std::pair<double, float>> moments;
  for (int back = 0; back < steps; ++back) {
    const auto age = static_cast<float>(place - latest + back);
    moments.emplace_back((latest - back) * fade / steps, std::min({age, 1.0F, steps - age}) / (steps - 1));
  }
  return moments;
}

void thin_out(std::vector<Batch>& batches, std::span<const ThinMoment> moments, const Camera& camera) {
  if (std::ranges::all_of(moments, [](const ThinMoment& each) { return each.thin.share == 0; })) return;
  const Mat3 turn = camera.orientation();
  for (Batch& batch : batches) {
    for (Instance& instance : batch.instances) {
      const float rank = Key(instance.id).with("thin").uniform();
      const Vec3 position = instance.open.placement.position;
      float shown = 1;
      for (const auto& [thin, weight] : moments) {
        if (rank >= thin.share) continue;
        const Vec3 point = thin.axes == Thin::Axes::camera ? (position - camera.position) * turn : position;
        shown -=
            weight * (thin.region ? smoothstep(0.5F, -0.5F, thin.region->nearest(point).distance / thin.border) : 1);
      }
      instance.open.placement.scale *= shown > 0.005F ? shown : 0;
      instance.close.placement.scale *= shown;
    }
    std::erase_if(batch.instances, [](const Instance& instance) { return instance.open.placement.scale == 0; });
  }
}

}  // namespace throng::stage
