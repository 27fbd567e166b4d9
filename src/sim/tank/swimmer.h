#pragma once

#include "sim/tank/plan.h"
#include "sim/tank/playlist.h"

namespace throng::sim {

// What all the fish of a species share.
struct Build {
  // Where the middle ball is, from the nose.
  static constexpr float middle_at = 0.36F;

  explicit Build(const shape::Spine& own);
  // How far it reaches above or below its middle.
  float height() const { return radii[1].y; }

  shape::Spine spine;
  // In lengths: the inner and outer radii of the three balls that hold its straight body.
  std::array<Vec2, 3> radii{};
};

// All that decides where a fish's body is.
struct Bearing {
  Vec3 position{0};
  // Radians from +Z toward +X, and nose up.
  float yaw = 0;
  float pitch = 0;
  Playlist clips;
  // Of the turn that is playing: the yaw at which it began, and the radians that it goes through.
  float turn_from = 0;
  float turn = 0;
  // Radians that the spine bends through as it steers in mid-swim.
  float bend = 0;

  Vec3 forward() const;
  shape::Quat rotation() const { return shape::about(world_up, yaw) * shape::about({-1, 0, 0}, pitch); }
  shape::Flex flex(const shape::Turning& turning) const;
};

// What moves without moving the fish. Pairs are left and right.
struct Fidgets {
  // How far the fins are free of the clip.
  float idle = 1;
  Vec2 fin_phases{0};
  std::array<Vec2, 2> eyes{};
  float gape = 0;
  // As in a Posture's Play.
  std::array<float, shape::clip_names.size()> shares{};
  std::array<float, shape::clip_names.size()> weights{1};
};

// What a fish is about.
struct Notion {
  Mode mode = Mode::hover;
  // The mode's own steps, the seconds spent in this one, and how long it may last.
  uint32_t stage = 0;
  float since = 0;
  float patience = 0;
  Vec3 goal{0};
  // Where it was when it last got anywhere, and the seconds since.
  Vec3 anchor{0};
  float lingered = 0;
  // Seconds left of backing out of a tight spot.
  float retreat = 0;
};

// What the pilot last told the body.
struct Helm {
  float speed = 0;
  // The yaw to steer to, and the pitch.
  float course = 0;
  float pitch = 0;
  // A velocity that the fins add: back, up or aside.
  Vec3 scull{0};
  Urgency urgency = Urgency::normal;
  // 1 between bursts.
  uint32_t coasting = 0;
};

// One fish. It is saved as its bytes.
struct Swimmer {
  uint32_t id = 0;
  float length = 0;
  // Multiplies its speeds.
  float pace = 1;
  Bearing bearing;
  float speed = 0;
  // As it began the turn that is playing.
  float entry_speed = 0;
  float yaw_rate = 0;
  float pitch_rate = 0;
  Vec3 scull{0};
  Fidgets fidgets;
  Notion notion;
  Helm helm;

  Vec3 velocity() const { return bearing.forward() * speed + scull; }
  Vec3 mouth() const { return bearing.position + bearing.forward() * (0.5F * length); }
  Hull hull(const Build& build, const shape::Turning& turning) const;
};

// The same angle, from -pi to pi.
inline float wrapped(float angle) { return 2 * pi * (fraction(angle / (2 * pi) + 0.5F) - 0.5F); }
Vec3 direction_of(float yaw, float pitch);

// Plays a fish's clips for one step, and moves it as they say. `key` is the fish's own.
void swim(Swimmer& fish, const TankPlan& plan, const shape::Spine& spine, Key key, Tick tick);

}  // namespace throng::sim
