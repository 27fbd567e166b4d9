#include "render/watch.h"

#include "base/lists.h"
#include "render/tasks.h"

namespace throng::render {
namespace {

Tracer::Capsule wrap(const Actor& actor, float margin) {
  const Box& bounds = actor.form->bounds;
  Vec3 half = 0.5F * bounds.size();
  const int axis = largest_axis(half);
  const Vec3 spine = Mat3(1)[axis] * std::exchange(half[axis], 0.0F);
  return {actor.to_world(bounds.center() - spine), actor.to_world(bounds.center() + spine),
          glm::length(half) * actor.scale + margin};
}

float thickness_of(const Prototype& prototype) {
  float least = middle_of(prototype.bounds().size());
  if (const std::optional<shape::Strands>& strands = prototype.body().strands)
    for (const Vec4& node : strands->open) least = std::min(least, 2 * node.w);
  return least;
}

bool holds(const Tracer::Capsule& capsule, Vec3 point) {
  return glm::length(nearest_on_segment(capsule.from, capsule.to, point) - point) < capsule.radius;
}

}  // namespace

Watch::Watch(const Device& device, const Cast& cast, const Acuity& acuity, const Acuity& coarsest,
             const Effort& effort) {
  if (effort.edge_samples == 0) return;
  constexpr size_t chunk = 4096;
  std::vector<std::vector<Tracer::Capsule>> by_chunk(divide_up(cast.actors().size(), chunk));
  const auto consider = [&](const Actor& actor, std::vector<Tracer::Capsule>& capsules) {
    const float thickness = thickness_of(*actor.prototype) * actor.scale;
    const float moved = actor.travel();
    const float widest = coarsest.footprint(actor.center());
    if (moved <= effort.longest_blur * acuity.footprint(actor.center()) && thickness >= effort.thinnest_body * widest)
      return;
    // From a block's middle to its corner, and a little for the filter.
    const float block_reach = 0.85F * block * (widest + 0.5F * actor.length * coarsest.pixel_angle);
    capsules.push_back(wrap(actor, 0.5F * moved + block_reach));
  };
  run_chunks(cast.actors().size(), chunk, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) consider(cast.actors()[index], by_chunk[begin / chunk]);
  });
  std::vector<Tracer::Capsule> capsules;
  for (std::vector<Tracer::Capsule>& some : by_chunk) append(capsules, std::move(some));
  eye_inside_ = std::ranges::any_of(capsules, [&](const auto& capsule) { return holds(capsule, acuity.eye); });
  if (!eye_inside_) capsules_ = Tracer(device, capsules);
}

Packet<float> Watch::distances(const Packet<Ray>& rays, Lanes lanes) const {
  Packet<Hit> hits;
  if (!capsules_.empty()) capsules_.nearest(rays, lanes, hits);
  Packet<float> nearest{};
  for (size_t lane = 0; lane < packet_size && !eye_inside_; ++lane) nearest[lane] = hits[lane].distance;
  return nearest;
}

}  // namespace throng::render
