#include "shape/import/rig.h"

#include "base/lists.h"

namespace throng::shape {
namespace {

Vec3 between(Vec3 a, Vec3 b, float share) { return glm::mix(a, b, share); }
Quat between(Quat a, Quat b, float share) { return glm::normalize(glm::slerp(a, b, share)); }

template <typename T>
T value_at(const std::vector<Rig::Key<T>>& keys, double time) {
  const auto next = std::ranges::partition_point(keys, [&](const auto& key) { return key.time <= time; });
  if (next == keys.begin()) return next->value;
  const Rig::Key<T>& last = *(next - 1);
  if (next == keys.end()) return last.value;
  return between(last.value, next->value, static_cast<float>((time - last.time) / (next->time - last.time)));
}

}  // namespace

std::vector<Affine> Rig::placed_nodes(const Animation* animation, float share) const {
  std::vector<Affine> placed = mapped(nodes, &Node::local);
  for (size_t index = 0; animation != nullptr && index < animation->channels.size(); ++index) {
    const Channel& channel = animation->channels[index];
    const double time = std::lerp(animation->begin, animation->end, static_cast<double>(share));
    Affine& local = placed[channel.node];
    local = {glm::mat3_cast(value_at(channel.rotations, time)), value_at(channel.positions, time)};
    const Vec3 scale = value_at(channel.scales, time);
    for (int axis = 0; axis < 3; ++axis) local.turn[axis] *= scale[axis];
  }
  for (size_t index = 0; index < nodes.size(); ++index)
    if (nodes[index].parent != no_parent) placed[index] = placed[nodes[index].parent].apply(placed[index]);
  return placed;
}

std::vector<Affine> Rig::pose(const Animation* animation, float share) const {
  const std::vector<Affine> placed = placed_nodes(animation, share);
  return mapped(joints, [&](const Joint& joint) { return placed[joint.node].apply(joint.from_rest); });
}

}  // namespace throng::shape
