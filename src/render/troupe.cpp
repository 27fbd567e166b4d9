#include "render/troupe.h"

#include "base/parallel.h"

namespace throng::render {
namespace {

Box placed(const Box& box, const shape::Placement& placement) {
  const Mat3 turn = glm::mat3_cast(placement.rotation) * placement.scale;
  const Vec3 center = placement.position + turn * box.center();
  const Vec3 reach = Mat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * (0.5F * box.size());
  return {center - reach, center + reach};
}

Box swept(const Troupe::Copy& copy) {
  const Box& own = copy.mesh->bounds();
  Box box = placed(own, copy.open);
  if (copy.open == copy.close) return box;
  box.grow(placed(own, copy.close));
  // On its way round, a corner swings out beyond both of its ends.
  const float cosine = std::min(1.0F, std::abs(glm::dot(copy.open.rotation, copy.close.rotation)));
  const float swing = (1 - cosine + 1e-6F) * std::max(std::abs(copy.open.scale), std::abs(copy.close.scale)) +
                      0.5F * std::abs(copy.close.scale - copy.open.scale) * std::sqrt(1 - cosine * cosine);
  return box.grown(swing * glm::length(glm::max(-own.low, own.high)));
}

}  // namespace

Troupe::Troupe(const Device& device, size_t count, const std::function<Copy(size_t)>& copy_of) {
  std::vector<uint32_t> order;
  tree_ = Tree(
      device, count, [&](size_t index) { return swept(copy_of(index)); }, 1, order);
  copies_.resize(order.size());
  parallel_chunks(order.size(), 4096, [&](size_t begin, size_t end) {
    for (size_t place = begin; place < end; ++place) {
      Copy& copy = copies_[place] = copy_of(order[place]);
      if (glm::dot(copy.open.rotation, copy.close.rotation) < 0) copy.close.rotation = -copy.close.rotation;
    }
  });
}

}  // namespace throng::render
