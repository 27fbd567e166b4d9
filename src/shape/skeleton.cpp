#include "shape/skeleton.h"

#include "base/exact.h"

namespace throng::shape {
namespace {

constexpr int last_joint = Spine::joint_count - 1;

}  // namespace

void Spine::describe(config::Table& table) {
  table.add("stride", stride, "Distance swum in one tail beat").range(0.05, 10).unit("lengths").moves();
  table.add("sweep", sweep, "Side-to-side travel of the tail's tip").range(0, 0.5).unit("lengths");
  table.add("wavelength", wavelength, "Length of the wave that runs down the body").range(0.4, 5).unit("lengths");
}

Binding Spine::bind(Vec3 rest_position) const {
  const float along = saturate(0.5F - rest_position.z / length) * last_joint;
  const int joint = std::min(static_cast<int>(along), last_joint - 1);
  const float share = along - static_cast<float>(joint);
  return {{static_cast<uint16_t>(joint), static_cast<uint16_t>(joint + 1)}, {1 - share, share}};
}

std::array<Placement, Spine::joint_count> Spine::pose(Stroke stroke) const {
  constexpr float link = 1.0F / last_joint;
  // Sideways travel, in lengths: least just behind the head, and growing toward the tail.
  const auto wave = [&](float along) {
    const float reach = 0.5F * sweep * (0.16F - 0.7F * along + 1.54F * along * along);
    return reach * exact::circle(2 * pi * (along / wavelength - stroke.phase)).y;
  };
  // The angle from +Z toward +X of the direction in which the nose lies.
  const auto angle = [&](float along) {
    return stroke.bend * (0.5F - along) + (wave(along - link / 2) - wave(along + link / 2)) / link;
  };
  // Walking link by link keeps the body's length.
  std::array<Vec3, joint_count> points{};
  for (int joint = 1; joint < joint_count; ++joint) {
    const Vec2 forward = exact::circle(angle((static_cast<float>(joint) - 0.5F) * link));
    points[joint] = points[joint - 1] - Vec3(forward.y, 0, forward.x) * link;
  }
  const Vec3 shift = Vec3(wave(0.5F), 0, 0) - points[last_joint / 2];

  std::array<Placement, joint_count> joints;
  for (int joint = 0; joint < joint_count; ++joint) {
    const float along = static_cast<float>(joint) * link;
    const Vec2 half = exact::circle(angle(along) / 2);
    const Quat turn(half.x, 0, half.y, 0);
    joints[joint] = {(points[joint] + shift - turn * Vec3(0, 0, 0.5F - along)) * length, turn, 1};
  }
  return joints;
}

Vertices skin(const Mesh& mesh, std::span<const Placement> joints) {
  std::vector<Mat3> turns;
  for (const Placement& joint : joints) turns.push_back(glm::mat3_cast(joint.rotation) * joint.scale);
  Vertices posed = mesh.rest;
  for (size_t vertex = 0; vertex < mesh.bindings.size(); ++vertex) {
    const Binding& binding = mesh.bindings[vertex];
    Mat3 turn(0);
    Vec3 move(0);
    for (size_t slot = 0; slot < binding.joints.size(); ++slot) {
      turn += turns[binding.joints[slot]] * binding.weights[slot];
      move += joints[binding.joints[slot]].position * binding.weights[slot];
    }
    posed.positions[vertex] = turn * posed.positions[vertex] + move;
    posed.normals[vertex] = normalize_or(turn * posed.normals[vertex], world_up);
  }
  return posed;
}

}  // namespace throng::shape
