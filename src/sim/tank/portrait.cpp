// How a tank's fish show themselves: to the other populations, and to the stage.
#include "sim/tank/tank.h"

#include "shape/particles.h"

namespace throng::sim {
namespace {

Vec2 fins_of(const Fidgets& fidgets, Vec2 in_clip) {
  const Vec2 free(exact::circle(2 * pi * fidgets.fin_phases.x).y, exact::circle(2 * pi * fidgets.fin_phases.y).y);
  return glm::mix(in_clip, 0.35F + 0.5F * free, smoothstep(0, 1, fidgets.idle));
}

shape::Posture::Play play_of(const Swimmer& from, const Swimmer& to, float share) {
  const Fidgets& first = from.fidgets;
  const Fidgets& last = to.fidgets;
  shape::Posture::Play play{to.bearing.clips.current(), last.shares, {}, glm::mix(first.idle, last.idle, share)};
  for (size_t clip = 0; clip < play.shares.size(); ++clip) {
    play.weights[clip] = glm::mix(first.weights[clip], last.weights[clip], share);
    const float played = last.shares[clip] - first.shares[clip];
    if (shape::loops(static_cast<Clip>(clip)))
      play.shares[clip] = fraction(last.shares[clip] - (1 - share) * fraction(played) + 1);
    else if (std::abs(played) < 0.5F)
      play.shares[clip] -= (1 - share) * played;
  }
  return play;
}

}  // namespace

void Tank::present(Presence& presence) const {
  presence.count = now_.size();
  presence.radius = 0;
  if (now_.empty()) return;
  const auto count = static_cast<float>(now_.size());
  presence.center = Vec3(0);
  for (const Swimmer& fish : now_) presence.center += fish.bearing.position / count;
  for (const Swimmer& fish : now_) presence.radius += length_squared(fish.bearing.position - presence.center) / count;
  presence.radius = std::sqrt(presence.radius);
}

std::vector<Figure> Tank::figures() const {
  std::vector<Figure> all;
  all.reserve(hulls_.size());
  for (const Hull& hull : hulls_) {
    const auto& [head, middle, tail] = hull.balls;
    all.push_back({hull.id,
                   {head.center, middle.center, 0.5F * (middle.center + tail.center), tail.center},
                   build_.spine.girth * hull.length,
                   hull.length,
                   hull.velocity,
                   false});
  }
  return all;
}

void Tank::list_members(std::vector<Neighbor>& members) const {
  members.clear();
  for (const Swimmer& fish : now_) members.push_back({fish.bearing.position, fish.bearing.forward()});
}

Agent Tank::agent(size_t index, float share) const {
  const Swimmer& to = now_[index];
  const Swimmer& from = share < 1 ? before_[index] : to;
  const auto placed = [&](const Swimmer& fish) {
    return shape::Placement{fish.bearing.position, fish.bearing.rotation(), fish.length / build_.spine.length};
  };
  const auto flexed = [&](const Swimmer& fish) {
    shape::Flex flex = fish.bearing.flex(plan_.turning);
    flex.fins = fins_of(fish.fidgets, flex.fins);
    return flex;
  };
  const shape::Flex flex = shape::blend(flexed(from), flexed(to), share);
  shape::Posture posture{
      flex.curve(), {.gape = glm::mix(from.fidgets.gape, to.fidgets.gape, share), .vigor = flex.vigor}, flex.fins};
  for (size_t side = 0; side < 2; ++side)
    posture.eyes[side] = glm::mix(from.fidgets.eyes[side], to.fidgets.eyes[side], share);
  posture.play = play_of(from, to, share);
  return {to.id,
          {shape::blend(placed(from), placed(to), share), {flex.phase, 0}, std::make_shared<shape::Posture>(posture)},
          to.velocity(),
          to.notion.mode};
}

std::optional<Agent> Tank::member(uint32_t id) const {
  const size_t index = index_of(id);
  return index < now_.size() ? std::optional(agent(index, 1)) : std::nullopt;
}

std::vector<Agent> Tank::agents(float share) const {
  std::vector<Agent> all;
  all.reserve(now_.size());
  for (size_t index = 0; index < now_.size(); ++index) all.push_back(agent(index, share));
  return all;
}

std::vector<stage::Batch> Tank::fittings(float share) const {
  static const auto body = [] {
    shape::Body made = shape::grain();
    for (Vec3& position : made.mesh.rest.positions) position *= Vec3(1, 0.15F, 0.7F);
    return std::make_shared<const shape::Body>(std::move(made));
  }();
  stage::Batch batch{body, {.color = {0.75F, 0.3F, 0.1F}, .milkiness = 0.05F}, {}, true};
  for (const Flake& flake : food_) {
    const float early = (1 - share) * step_seconds_;
    const float age = flake.age - early;
    const Key key(flake.key);
    const float size =
        key.between(0.002F, 0.004F) * smoothstep(0, 0.2F, age) * smoothstep(Flake::life, Flake::life - 1.5F, age);
    const stage::Pose pose{{flake.position - velocity_of(flake) * early,
                            shape::about(key.with("spin").on_sphere(), 1.5F * std::min(age, Flake::life - 2)), size},
                           {}};
    if (size > 1e-4F) batch.instances.push_back({pose, pose, flake.key});
  }
  if (batch.instances.empty()) return {};
  return {batch};
}

// Each ball's inner ring in green and outer one in blue, the way to the goal, and the mode and clip.
void Tank::sketch(float /*share*/, stage::Sketch& sketch) const {
  constexpr int sides = 24;
  for (size_t index = 0; index < now_.size(); ++index) {
    const Swimmer& fish = now_[index];
    const shape::Quat rotation = fish.bearing.rotation();
    for (const Hull::Ball& ball : hulls_[index].balls) {
      for (int line = 0; line < 2 * sides; ++line) {
        const auto point = [&](int side) {
          const Vec2 round = exact::circle(2 * pi * static_cast<float>(side) / sides);
          return ball.center + rotation * (line < sides ? Vec3(round.x, 0, round.y) * ball.inner
                                                        : Vec3(0, round.x * ball.outer, round.y * ball.inner));
        };
        sketch.lines.push_back(
            {point(line), point(line + 1), line < sides ? stage::Sketch::green : stage::Sketch::blue});
      }
    }
    sketch.lines.push_back({fish.bearing.position,
                            fish.bearing.position + direction_of(fish.helm.course, fish.helm.pitch) * fish.length,
                            stage::Sketch::yellow});
    sketch.labels.push_back({fish.bearing.position - world_up * (hulls_[index].balls[1].outer + 0.1F * fish.length),
                             fmt::format("{} {}", mode_names.at(static_cast<size_t>(fish.notion.mode)),
                                         shape::clip_names.at(static_cast<size_t>(fish.bearing.clips.current())))});
  }
}

}  // namespace throng::sim
