// How a flock shows itself: to the other populations, and to the stage.
#include "base/parallel.h"
#include "sim/flock/flock.h"

namespace throng::sim {
namespace {

shape::Quat rotation_of(Vec3 heading, Vec3 side) {
  return glm::normalize(glm::quat_cast(Mat3(side, glm::cross(heading, side), heading)));
}

stage::Pose plain_pose(const Agents& agents, size_t index, float size) {
  return {{agents.position[index], rotation_of(agents.heading[index], agents.side[index]), size},
          {agents.phase[index], agents.bend[index]}};
}

shape::Gesture blend(const shape::Gesture& a, const shape::Gesture& b, float share) {
  return {glm::mix(a.gape, b.gape, share), glm::mix(a.swell, b.swell, share), glm::mix(a.fold, b.fold, share),
          glm::mix(a.perk, b.perk, share), glm::mix(a.vigor, b.vigor, share)};
}

// Lays the spine along a path, given by the distance behind the nose in lengths. The placement, which was the nose's,
// becomes that of the body's middle.
shape::Posture::Curve lay_along(const std::function<Vec3(float)>& path, float length, shape::Placement& placement) {
  // A chord is smooth where the path's own links are not.
  const auto ahead = [&](float along) {
    return normalize_or(path(along - 0.09F) - path(along + 0.09F), placement.rotation * Vec3(0, 0, 1));
  };
  const Vec3 heading = ahead(0.5F);
  const Vec3 side = placement.rotation * Vec3(1, 0, 0);
  const shape::Quat middle = rotation_of(heading, square_to(side, heading));
  shape::Posture::Curve curve{glm::conjugate(middle) * (path(0) - path(0.5F)) / length, {}};
  for (int joint = 0; joint < shape::spine_joints; ++joint)
    // A skull does not bend.
    curve.ahead[joint] =
        glm::conjugate(middle) * ahead(std::max(0.1F, static_cast<float>(joint) / (shape::spine_joints - 1)));
  placement = {path(0.5F), middle, placement.scale};
  return curve;
}

}  // namespace

Vec3 Flock::velocity_of(size_t index) const {
  const float effort = now_.minded ? now_.mind[index].effort : 1;
  return now_.heading[index] * (plan_.speed * (1 + now_.pace[index] * plan_.speed_spread) * effort);
}

// An even sample is enough, since the agents are in order of place. A second pass leaves out the stragglers.
void Flock::present(Presence& presence) const {
  presence.count = now_.count;
  presence.puffs = puffs_;
  presence.radius = 0;
  const size_t stride = now_.count / 512 + 1;
  float reach = infinity;
  for (int pass = 0; pass < 3 && now_.count > 0; ++pass) {
    glm::dvec3 sum(0);
    double squares = 0;
    double count = 0;
    for (size_t index = stride / 2; index < now_.count; index += stride) {
      const Vec3 position = now_.position[index];
      if (pass > 0 && length_squared(position - presence.center) > square(reach)) continue;
      sum += position;
      squares += glm::dot(glm::dvec3(position), glm::dvec3(position));
      ++count;
    }
    if (count == 0) return;
    presence.center = sum / count;
    presence.radius =
        static_cast<float>(std::sqrt(std::max(0.0, squares / count - glm::dot(sum, sum) / (count * count))));
    reach = 2 * presence.radius + spine_.length;
  }
}

std::vector<Figure> Flock::figures() const {
  std::vector<Figure> all;
  for (size_t index = 0; index < now_.count; ++index) {
    const float length = spine_.length * size_of(index);
    Figure& figure = all.emplace_back(Figure{now_.id[index],
                                             {},
                                             spine_.girth * length,
                                             length,
                                             velocity_of(index),
                                             now_.minded && now_.mind[index].mode == Mode::lunge});
    for (size_t link = 0; link < figure.chain.size(); ++link) {
      const float behind = length * glm::mix(0.04F, 0.96F, static_cast<float>(link) / 3);
      figure.chain[link] = now_.trailing ? now_.trail[index].behind(now_.position[index], now_.heading[index], behind)
                                         : now_.position[index] + now_.heading[index] * (0.5F * length - behind);
    }
  }
  return all;
}

void Flock::list_members(std::vector<Neighbor>& members) const {
  members.resize(now_.count);
  for (size_t index = 0; index < now_.count; ++index) members[index] = {now_.position[index], now_.heading[index]};
}

Agent Flock::agent(size_t index, float share) const {
  const Agents& earlier = share < 1 ? before_ : now_;
  stage::Pose pose = plain_pose(now_, index, size_of(index));
  if (share < 1) {
    const stage::Pose from = plain_pose(earlier, index, size_of(index));
    const float beats = fraction(pose.stroke.phase - from.stroke.phase);
    pose = {shape::blend(from.placement, pose.placement, share),
            {fraction(from.stroke.phase + beats * share), glm::mix(from.stroke.bend, pose.stroke.bend, share)}};
  }
  if (now_.trailing || (now_.minded && spine_.jointed)) {
    shape::Posture posture;
    if (now_.minded) posture.gesture = blend(earlier.mind[index].gesture, now_.mind[index].gesture, share);
    const float length = spine_.length * size_of(index);
    const auto path = [&](float along) {
      const auto of = [&](const Agents& agents) {
        return agents.trail[index].behind(agents.position[index], agents.heading[index], along * length);
      };
      return glm::mix(of(earlier), of(now_), share);
    };
    if (now_.trailing) posture.curve = lay_along(path, length, pose.placement);
    pose.posture = std::make_shared<shape::Posture>(posture);
  }
  if (spine_.tumbles) {
    // Its heading does not show, so it turns about an axis of its own.
    const Key key = key_.with(now_.id[index]).with("tumble");
    pose.placement.rotation =
        shape::about(key.on_sphere(), 2 * pi * pose.stroke.phase) * shape::about(key.with("rest").on_sphere(), 3);
  }
  Agent made{now_.id[index], pose, velocity_of(index), now_.minded ? now_.mind[index].mode : Mode::cruise};
  if (const float seconds = overruled_seconds_; seconds > 0)
    made.velocity = (now_.position[index] - before_.position[index]) / seconds;
  if (now_.busy) {
    made.pose.placement.scale *= glm::mix(earlier.errand[index].growth, now_.errand[index].growth, share);
    made.guise = plan_.guise ? glm::mix(earlier.errand[index].guise, now_.errand[index].guise, share) : 0;
  }
  return made;
}

std::vector<Agent> Flock::agents(float share) const {
  // An id in the high half and a place in the low: no two are equal, so any sort gives the same order.
  std::vector<uint64_t> by_id(now_.count);
  for (size_t index = 0; index < now_.count; ++index) by_id[index] = uint64_t{now_.id[index]} << 32U | index;
  std::ranges::sort(by_id);

  std::vector<Agent> all(now_.count);
  parallel_chunks(now_.count, 2048, [&](size_t begin, size_t end) {
    for (size_t rank = begin; rank < end; ++rank) all[rank] = agent(static_cast<uint32_t>(by_id[rank]), share);
  });
  return all;
}

// Every heading, and the zones of a few.
void Flock::sketch(float share, stage::Sketch& sketch) const {
  constexpr int sides = 24;
  const std::array colors{stage::Sketch::red, stage::Sketch::green, stage::Sketch::white};
  const std::vector<Agent> all = agents(share);
  for (size_t rank = 0; rank < all.size(); ++rank) {
    const shape::Placement& place = all[rank].pose.placement;
    sketch.lines.push_back({place.position, place.apply({0, 0, spine_.length}), stage::Sketch::yellow});
    if (rank % divide_up<size_t>(all.size(), 40) != 0) continue;
    for (const auto& behavior : plan_.behaviors) {
      const std::vector<float> zones = behavior->zones();
      for (size_t line = 0; line < zones.size() * 2 * sides; ++line) {
        const size_t zone = line / sides / 2;
        const auto point = [&](size_t side) {
          const Vec2 round = exact::circle(2 * pi * static_cast<float>(side) / sides) * zones[zone];
          return place.position + place.rotation * (line / sides % 2 == 0 ? Vec3(round.x, 0, round.y) : Vec3(0, round));
        };
        sketch.lines.push_back({point(line), point(line + 1), colors.at(zone)});
      }
    }
  }
}

std::optional<Agent> Flock::member(uint32_t id) const {
  const size_t index = now_.index_of(id);
  return index < now_.count ? std::optional(agent(index, 1)) : std::nullopt;
}

}  // namespace throng::sim
