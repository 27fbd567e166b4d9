#pragma once

#include <span>

#include "config/table.h"
#include "shape/clip.h"
#include "shape/mesh.h"
#include "shape/placement.h"

namespace throng::shape {

// What a swimmer's body is doing.
struct Stroke {
  // Tail beats. Only the fraction shows.
  float phase = 0;
  // Radians that the spine turns through from tail to nose, toward +X.
  float bend = 0;

  bool operator==(const Stroke&) const = default;
};

// What the parts of a body are doing, each from 0 to 1.
struct Gesture {
  float gape = 0;
  float swell = 0;
  // Of the wings, back along the body.
  float fold = 0;
  // Of the neck, as a bird's is when it floats.
  float perk = 0;
  // How much of its full sweep a beat has.
  float vigor = 1;
};

constexpr int spine_joints = 21;

// More than a Stroke can say. A body that has one is posed by itself, not from a bank.
struct Posture {
  // The spine as it lies along a path, in the body's own axes. It takes the place of the stroke's bend.
  struct Curve {
    // In lengths.
    Vec3 nose;
    // At each joint, the way toward the nose.
    std::array<Vec3, spine_joints> ahead;
  };

  // The clip that all the rest was made from, for a model that has clips of its own.
  struct Play {
    Clip clip;
    // By clip: how far it has played, and how much of it shows. Those that were left a moment ago are fading out.
    std::array<float, clip_names.size()> shares;
    std::array<float, clip_names.size()> weights;
    // How far the fins are free of the clip.
    float idle;
  };

  std::optional<Curve> curve;
  Gesture gesture;
  // Left and right: how far each pectoral fin is spread, from -0.4 to 1, and the radians by which each eye looks
  // ahead and up.
  Vec2 fins{0};
  std::array<Vec2, 2> eyes{};
  std::optional<Play> play{};
};

// A chain of joints along Z, centered on the origin, down which a wave runs.
struct Spine {
  enum class Beat { sideways, vertical };

  float length = 1;
  float stride = 0.7F;
  float sweep = 0.17F;
  float wavelength = 0.95F;
  // Whether it lies along the path that its nose has taken.
  bool trails = false;
  Beat beat = Beat::sideways;
  // In lengths: the radius of a tube that holds the trunk.
  float girth = 0.09F;
  // Whether the body has a jaw or wings.
  bool jointed = false;
  // Whether it turns over once in each beat, and does not bend.
  bool tumbles = false;
  // In lengths, at each joint: half of its width, and how far it reaches above or below.
  std::array<Vec2, spine_joints> breadths{};

  void describe(config::Table& table);
  Vec3 joint_at_rest(size_t joint) const {
    return {0, 0, length * (0.5F - static_cast<float>(joint) / (spine_joints - 1))};
  }
  Vec2 broadest() const;
  Binding bind(Vec3 rest_position) const;
  // For each joint, the move from the rest pose.
  std::array<Placement, spine_joints> pose(Stroke stroke, const Posture& posture = {}) const;
};

// The joints off the spine. They move the rest pose, before the spine bends it.
struct Limbs {
  enum Joint : uint32_t {
    trunk,
    jaw,
    throat,
    head,
    left_arm,
    left_hand,
    right_arm,
    right_hand,
    left_fin,
    right_fin,
    left_eye,
    right_eye,
    count
  };

  Vec3 hinge{0};
  // Radians at full gape.
  float widest_gape = 0;
  // The throat swells away from this point, by this share at the most.
  Vec3 gullet{0};
  float greatest_swell = 0;
  // How far the head moves when it is perked up.
  Vec3 perked{0};
  // Of the left wing, which is toward +X.
  Vec3 shoulder{0};
  Vec3 wrist{0};
  // Radians: how far the arm is raised in a glide, and how far it swings from there.
  Vec2 flap{0.14F, 0.62F};
  // And of the left pectoral fin and eye.
  Vec3 fin{0};
  Vec3 eye{0};
  // Whether skin is only turned, and never stretched.
  bool rigid = false;

  std::array<Placement, count> pose(float phase, const Posture& posture) const;
};

Vertices skin(Vertices vertices, std::span<const Binding> bindings, std::span<const Affine> joints);
Vertices skin(Vertices vertices, std::span<const Binding> bindings, std::span<const Placement> joints);

}  // namespace throng::shape
