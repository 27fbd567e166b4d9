#include "shape/skeleton.h"

#include "base/exact.h"

namespace throng::shape {
namespace {

constexpr int last_joint = spine_joints - 1;

// The least turn that takes +Z there.
Quat facing(Vec3 ahead) { return glm::normalize(Quat(1 + ahead.z + 1e-6F, -ahead.y, ahead.x, 0)); }

Placement pivoted(Vec3 pivot, Quat turn, float scale = 1) { return {pivot - turn * pivot * scale, turn, scale}; }

}  // namespace

void Spine::describe(config::Table& table) {
  table.add("stride", stride, "Distance covered in one beat").range(0.05, 10).unit("lengths").moves();
  table.add("sweep", sweep, "Travel of the tail's tip in a beat").range(0, 0.5).unit("lengths").moves();
  table.choice("beat", beat, {"sideways", "vertical"}, "The way that the tail travels");
  table.add("wavelength", wavelength, "Length of the wave that runs down the body").range(0.4, 5).unit("lengths");
  table.add("trails", trails, "Whether the spine follows the nose's path, as a large animal's must").moves();
}

Vec2 Spine::broadest() const {
  Vec2 most(0);
  for (const Vec2 breadth : breadths) most = glm::max(most, breadth);
  return most;
}

Binding Spine::bind(Vec3 rest_position) const {
  const float along = saturate(0.5F - rest_position.z / length) * last_joint;
  const int joint = std::min(static_cast<int>(along), last_joint - 1);
  const float share = along - static_cast<float>(joint);
  return {{static_cast<uint32_t>(joint), static_cast<uint32_t>(joint + 1)}, {1 - share, share}};
}

std::array<Placement, spine_joints> Spine::pose(Stroke stroke, const Posture& posture) const {
  constexpr float link = 1.0F / last_joint;
  // Travel across the path, in lengths: least just behind the head, and growing toward the tail.
  const auto wave = [&](float along) {
    const float reach = 0.5F * sweep * posture.gesture.vigor * (0.16F - 0.7F * along + 1.54F * along * along);
    return reach * exact::circle(2 * pi * (along / wavelength - stroke.phase)).y;
  };
  const Vec3 across = beat == Beat::sideways ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
  std::array<Placement, spine_joints> joints;
  for (int joint = 0; joint < spine_joints; ++joint) {
    const float along = static_cast<float>(joint) * link;
    const Quat path =
        posture.curve ? facing(posture.curve->ahead[joint]) : about(world_up, stroke.bend * (0.5F - along));
    joints[joint].rotation =
        path * about(glm::cross(Vec3(0, 0, 1), across), (wave(along - link / 2) - wave(along + link / 2)) / link);
  }
  // Walking link by link keeps the body's length.
  std::array<Vec3, spine_joints> points{};
  for (int joint = 1; joint < spine_joints; ++joint)
    points[joint] =
        points[joint - 1] - glm::normalize(joints[joint - 1].rotation + joints[joint].rotation) * Vec3(0, 0, link);
  const Vec3 shift =
      posture.curve ? posture.curve->nose + across * wave(0) : across * wave(0.5F) - points[last_joint / 2];
  for (int joint = 0; joint < spine_joints; ++joint)
    joints[joint].position = (points[joint] + shift) * length - joints[joint].rotation * joint_at_rest(joint);
  return joints;
}

std::array<Placement, Limbs::count> Limbs::pose(float phase, const Posture& posture) const {
  const Gesture& gesture = posture.gesture;
  std::array<Placement, count> joints;
  joints[jaw] = pivoted(hinge, about({1, 0, 0}, widest_gape * gesture.gape));
  joints[throat] = pivoted(gullet, {1, 0, 0, 0}, 1 + greatest_swell * gesture.swell);
  joints[head].position = perked * gesture.perk;
  // The hand lags the arm. In a glide the arm is a little raised, and the hand a little drooped.
  const float spread = 1 - gesture.fold;
  const float arm = flap.x * spread + flap.y * gesture.vigor * exact::circle(2 * pi * phase).y;
  const float hand = -0.2F * spread + 0.42F * gesture.vigor * exact::circle(2 * pi * phase - 1).y;
  for (const float side : {1.0F, -1.0F}) {
    const Vec3 mirror(side, 1, 1);
    const auto swing = [&](float lift, float back) { return about({0, 0, side}, lift) * about({0, side, 0}, back); };
    const Placement inner = pivoted(shoulder * mirror, swing(arm, 1.28F * gesture.fold), 1 - 0.36F * gesture.fold);
    joints[side > 0 ? left_arm : right_arm] = inner;
    joints[side > 0 ? left_hand : right_hand] =
        inner.apply(pivoted(wrist * mirror, swing(hand * spread, 0.2F * gesture.fold)));
    const int which = side > 0 ? 0 : 1;
    joints[left_fin + which] = pivoted(fin * mirror, swing(0.3F * posture.fins[which], -0.9F * posture.fins[which]));
    joints[left_eye + which] = pivoted(eye * mirror, swing(posture.eyes[which].y, -posture.eyes[which].x));
  }
  return joints;
}

Vertices skin(Vertices vertices, std::span<const Binding> bindings, std::span<const Placement> joints) {
  std::vector<Affine> moves;
  for (const Placement& joint : joints) moves.push_back({glm::mat3_cast(joint.rotation) * joint.scale, joint.position});
  return skin(std::move(vertices), bindings, moves);
}

Vertices skin(Vertices vertices, std::span<const Binding> bindings, std::span<const Affine> joints) {
  for (size_t vertex = 0; vertex < bindings.size(); ++vertex) {
    const Binding& binding = bindings[vertex];
    Mat3 turn(0);
    Vec3 move(0);
    for (size_t slot = 0; slot < binding.joints.size(); ++slot) {
      if (binding.weights[slot] == 0) continue;
      turn += joints[binding.joints[slot]].turn * binding.weights[slot];
      move += joints[binding.joints[slot]].move * binding.weights[slot];
    }
    vertices.positions[vertex] = turn * vertices.positions[vertex] + move;
    vertices.normals[vertex] = normalize_or(turn * vertices.normals[vertex], world_up);
  }
  return vertices;
}

}  // namespace throng::shape
