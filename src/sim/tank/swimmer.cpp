#include "sim/tank/swimmer.h"

namespace throng::sim {
namespace {

constexpr float drift_tempo = 0.4F;

// A share of the way there, for something that closes the gap at this rate.
template <typename T>
T eased(T value, T target, float rate, float seconds) {
  return glm::mix(value, target, rate * seconds / (1 + rate * seconds));
}

Playlist::Tempo tempo_of(const Swimmer& fish, const TankPlan& plan, const shape::Spine& spine) {
  const float beats = fish.speed / (spine.stride * fish.length);
  const float shallow = 1 / plan.turning.shallow_time;
  const float sharp = 1 / plan.turning.sharp_time;
  const float link =
      std::max({beats, fish.helm.speed / (spine.stride * fish.length), 1.5F}) / shape::beats_in(Clip::start);
  return {drift_tempo,
          std::max(beats, 0.9F),
          std::max(beats, 2.5F) / shape::beats_in(Clip::fast),
          shallow,
          shallow,
          sharp,
          sharp,
          link,
          link};
}

void begin_clip(Swimmer& fish) {
  Bearing& bearing = fish.bearing;
  const Clip clip = bearing.clips.current();
  if (!shape::turns(clip)) return;
  const float side = shape::side_of(clip);
  // Over half a turn the other way round, it still goes the way that was asked for.
  const float angle = side * wrapped(fish.helm.course - bearing.yaw - side * 0.5F * pi) + 0.5F * pi;
  bearing.turn_from = bearing.yaw;
  bearing.turn = shape::turns_sharply(clip) ? std::clamp(angle, 0.7F, pi) : std::clamp(angle, 0.2F, 1.3F);
  fish.entry_speed = fish.speed;
}

float speed_after(const Swimmer& fish, const TankPlan& plan, float seconds) {
  const Playlist& clips = fish.bearing.clips;
  const Clip clip = clips.current();
  const float wanted = fish.helm.speed;
  if (shape::turns_sharply(clip)) {
    const shape::Turning& marks = plan.turning;
    if (clips.share() < marks.stop) return std::min(fish.speed, fish.entry_speed * (1 - clips.share() / marks.stop));
    const float leaving =
        std::max(0.8F * wanted, 0.25F * fish.length) * saturate((clips.share() - marks.go) / (1 - marks.go));
    return clips.share() <= marks.go ? 0 : std::max(fish.speed, leaving);
  }
  const bool driving = shape::last_pose(clip) == shape::Join::mid_stroke;
  if (driving && wanted > fish.speed)
    return eased(fish.speed, wanted, clip == Clip::fast ? 12 : 3 * clips.hurry(), seconds);
  if (clip == Clip::stop && shape::turns_sharply(clips.pending()))
    return eased(fish.speed, 0.0F, 4 * clips.hurry(), seconds);
  // It brakes with its fins if it is too fast, and the water slows it if it is not swimming.
  const float braked =
      eased(fish.speed, std::min(fish.speed, wanted), fish.helm.urgency == Urgency::normal ? 2.5F : 7, seconds);
  return driving ? braked : eased(braked, 0.0F, 0.9F, seconds);
}

void steer(Swimmer& fish, const TankPlan& plan, float seconds) {
  Bearing& bearing = fish.bearing;
  const Playlist& clips = bearing.clips;
  const float lengths = fish.speed / fish.length;
  float rate = 0;
  if (shape::swims(clips.current()) || shape::links(clips.current())) {
    const float most = std::min(0.3F + 0.6F * lengths, 2.5F);
    rate = shape::turns(clips.last()) ? 0 : std::clamp(2.5F * wrapped(fish.helm.course - bearing.yaw), -most, most);
  }
  fish.yaw_rate = eased(fish.yaw_rate, rate, 6, seconds);
  bearing.bend = eased(bearing.bend, std::clamp(fish.yaw_rate / std::max(lengths, 0.8F), -0.7F, 0.7F), 10, seconds);
  if (clips.nudging()) {
    bearing.turn = 0.9F;
    bearing.yaw += shape::side_of(clips.current()) * 3 * clips.share() * seconds;
  } else if (shape::turns(clips.current())) {
    bearing.yaw =
        bearing.turn_from + shape::side_of(clips.current()) * bearing.turn * plan.turning.progress(clips.share());
    fish.yaw_rate = 0;
  }
  bearing.yaw = wrapped(bearing.yaw + fish.yaw_rate * seconds);

  const float steepest = 0.8F + 0.25F * lengths;
  const bool pivoting = shape::turns_sharply(clips.current());
  fish.pitch_rate = pivoting
                        ? 0
                        : eased(fish.pitch_rate,
                                std::clamp(2.5F * (fish.helm.pitch - bearing.pitch), -steepest, steepest), 8, seconds);
  bearing.pitch += fish.pitch_rate * seconds;
}

// Drift has no beginning, so it plays on unseen between its turns.
void cross_fade(Fidgets& own, const Playlist& clips, float seconds) {
  const auto current = static_cast<size_t>(clips.current());
  for (size_t clip = 0; clip < own.weights.size(); ++clip)
    own.weights[clip] = approach(own.weights[clip], clip == current ? 1 : 0, 7 * seconds);
  own.shares[0] = fraction(own.shares[0] + drift_tempo * seconds);
  if (clips.current() != Clip::drift) own.shares[current] = clips.share();
}

void fidget(Swimmer& fish, Key key, Tick tick) {
  Fidgets& own = fish.fidgets;
  const bool drifting = fish.bearing.clips.drifting();
  const double time = static_cast<double>(tick.step) * tick.seconds;
  own.idle = approach(own.idle, drifting ? 1 : 0, 5 * tick.seconds);
  for (int side = 0; side < 2; ++side) {
    // Each fin and eye holds one whim for a second or so, on a clock of its own.
    const Key part = key.with("fidget").with(side);
    const Vec3 whim = part.with(static_cast<uint64_t>(static_cast<int64_t>(
                                    std::floor(time * part.between(0.8F, 1.3F) + part.with(0).uniform()))))
                          .in_cube();
    const float effort = 1 + 1.5F * glm::length(fish.scull) / fish.length;
    own.fin_phases[side] = fraction(own.fin_phases[side] + (1.1F + 1.2F * whim.z) * effort * tick.seconds);
    own.eyes.at(side) =
        eased(own.eyes.at(side), drifting ? (Vec2(whim) - 0.5F) * Vec2(0.8F, 0.4F) : Vec2(0.1F, 0), 18, tick.seconds);
  }
  const bool eating = fish.notion.mode == Mode::feed || (fish.notion.mode == Mode::graze && fish.notion.stage == 2);
  own.gape = eased(own.gape, eating ? 0.5F + 0.5F * exact::circle(12.0 * fish.notion.since).y : 0, 15, tick.seconds);
}

}  // namespace

Vec3 direction_of(float yaw, float pitch) {
  const Vec2 around = exact::circle(yaw);
  const Vec2 rise = exact::circle(pitch);
  return {around.y * rise.x, rise.y, around.x * rise.x};
}

Vec3 Bearing::forward() const { return direction_of(yaw, pitch); }

shape::Flex Bearing::flex(const shape::Turning& turning) const {
  shape::Flex made = shape::flex_at(clips.current(), clips.share(), turn, turning);
  for (size_t joint = 0; joint < made.angles.size(); ++joint)
    made.angles[joint] += bend * (0.5F - static_cast<float>(joint) / (shape::spine_joints - 1));
  return made;
}

Build::Build(const shape::Spine& own) : spine(own) {
  const Vec2 middle = 1.08F * own.broadest() + 0.005F;
  // The least for a ball at one end, with which the taper from the middle still holds the body.
  const auto end_at = [&](float place) {
    Vec2 least(0.02F);
    for (size_t joint = 0; joint < shape::spine_joints; ++joint) {
      const float share = (static_cast<float>(joint) / (shape::spine_joints - 1) - middle_at) / (place - middle_at);
      if (share > 0.2F)
        least = glm::max(least, middle + (1.03F * own.breadths[joint] - middle) / std::min(share, 1.0F));
    }
    return least;
  };
  const Vec2 head = end_at(std::min(end_at(0).x, 0.15F));
  radii = {head, middle, end_at(1)};
}

Hull Swimmer::hull(const Build& build, const shape::Turning& turning) const {
  constexpr float link = 1.0F / (shape::spine_joints - 1);
  const shape::Flex flex = bearing.flex(turning);
  const shape::Posture::Curve curve = flex.curve();
  std::array<Vec3, shape::spine_joints> points{curve.nose};
  for (size_t joint = 1; joint < points.size(); ++joint)
    points[joint] = points[joint - 1] - 0.5F * link * (curve.ahead[joint - 1] + curve.ahead[joint]);
  const Vec3 head = curve.nose - curve.ahead.front() * std::min(build.radii[0].x, 0.15F);
  const Vec3 middle = hermite(curve.nose, -curve.ahead.front(), points.back(), -curve.ahead.back(), Build::middle_at);
  // The balls swell to hold what bows out from the lines between them, and the wave.
  Vec2 bows(0);
  for (size_t joint = 3; joint + 2 < points.size(); joint += 2) {
    const bool front = static_cast<float>(joint) * link < Build::middle_at;
    float& bow = bows[front ? 0 : 1];
    bow = std::max(
        bow, glm::length(nearest_on_segment(front ? head : points.back(), middle, points[joint]) - points[joint]));
  }
  const float sweep = 0.5F * build.spine.sweep * flex.vigor;
  const Vec2 wave = build.spine.beat == shape::Spine::Beat::sideways ? Vec2(sweep, 0) : Vec2(0, sweep);

  const shape::Placement place{bearing.position, bearing.rotation(), length};
  const auto ball = [&](Vec3 center, Vec2 radii, float bow) {
    return Hull::Ball{place.apply(center), (radii.x + bow) * length,
                      std::max(radii.x + bow, radii.y + 0.5F * bow) * length};
  };
  return {id,
          {ball(head, build.radii[0] + 0.16F * wave, bows.x),
           ball(middle, build.radii[1] + 0.15F * wave, std::max(bows.x, bows.y)),
           ball(points.back(), build.radii[2] + wave, 0.7F * bows.y)},
          place.rotation * world_up,
          velocity(),
          length};
}

void swim(Swimmer& fish, const TankPlan& plan, const shape::Spine& spine, Key key, Tick tick) {
  Bearing& bearing = fish.bearing;
  if (bearing.clips.advance(tick.seconds, tempo_of(fish, plan, spine))) begin_clip(fish);
  fish.speed = speed_after(fish, plan, tick.seconds);
  fish.scull = shape::turns_sharply(bearing.clips.current())
                   ? fish.scull * saturate(1 - bearing.clips.share() / plan.turning.stop)
                   : eased(fish.scull, fish.helm.scull, 4, tick.seconds);
  steer(fish, plan, tick.seconds);
  bearing.position += fish.velocity() * tick.seconds;
  cross_fade(fish.fidgets, bearing.clips, tick.seconds);
  fidget(fish, key, tick);
}

}  // namespace throng::sim
