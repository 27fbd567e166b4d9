#include "render/troupe.h"

#include "base/parallel.h"

namespace throng::render {
namespace {

Box placed(const Tracer& mesh, const shape::Placement& placement) {
  const Mat3 turn = glm::mat3_cast(placement.rotation) * placement.scale;
  const Vec3 center = placement.position + turn * mesh.bounds().center();
  Vec3 of_box(0);
  Vec3 of_ellipsoid(0);
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 reach = turn[axis] * (0.5F * (mesh.bounds().size()[axis] + 1e-4F * largest(mesh.bounds().size())));
    of_box += glm::abs(reach);
    of_ellipsoid += reach * reach;
  }
  const Vec3 reach = glm::min(of_box, glm::sqrt(of_ellipsoid) * mesh.boxiness());
  return {center - reach, center + reach};
}

Box swept(const Troupe::Copy& copy) {
  const Box& own = copy.mesh->bounds();
  Box box = placed(*copy.mesh, copy.open);
  if (copy.open == copy.close) return box;
  box.grow(placed(*copy.mesh, copy.close));
  // On its way round, a corner swings out beyond both of its ends.
  const float cosine = std::min(1.0F, std::abs(glm::dot(copy.open.rotation, copy.close.rotation)));
  const float swing = (1 - cosine + 1e-6F) * std::max(std::abs(copy.open.scale), std::abs(copy.close.scale)) +
                      0.5F * std::abs(copy.close.scale - copy.open.scale) * std::sqrt(1 - cosine * cosine);
  return box.grown(swing * glm::length(glm::max(-own.low, own.high)));
}

}  // namespace

Troupe::Troupe(const Device& device, size_t count, const std::function<Copy(size_t)>& copy_of) {
  std::vector<uint32_t> order;
  tree_ = Tree(device, count, [&](size_t index) { return swept(copy_of(index)); }, order);
  copies_.resize(order.size());
  parallel_chunks(order.size(), 4096, [&](size_t begin, size_t end) {
    for (size_t place = begin; place < end; ++place) {
      Copy& copy = copies_[place] = copy_of(order[place]);
      if (glm::dot(copy.open.rotation, copy.close.rotation) < 0) copy.close.rotation = -copy.close.rotation;
      copy.upright =
          copy.open == shape::Placement{copy.open.position} && copy.close == shape::Placement{copy.close.position};
    }
  });
}

}  // namespace throng::render
