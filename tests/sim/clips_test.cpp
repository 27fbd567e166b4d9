#include "support/aquarium.h"
#include "support/catch.h"

namespace throng::sim {
namespace {

constexpr float tick = 1.0F / 4000;
constexpr Playlist::Tempo tempo{0.4F, 1.5F, 2, 1.8F, 1.8F, 1.4F, 1.4F, 2.5F, 2.5F};

// The spine's joints, and the two fins as if they were.
std::vector<Vec3> joints_of(const Playlist& clips) {
  const shape::Spine spine;
  const shape::Flex flex = shape::flex_at(clips.current(), clips.share(), 2, {});
  const auto moves = spine.pose({flex.phase, 0}, {flex.curve(), {.vigor = flex.vigor}});
  std::vector<Vec3> points{Vec3(0.2F * flex.fins, 0)};
  for (size_t joint = 0; joint < moves.size(); ++joint)
    points.push_back(moves[joint].apply(spine.joint_at_rest(joint)));
  return points;
}

struct Arrival {
  float seconds = 0;
  float longest_jump = 0;
  std::vector<Clip> way;
};

Arrival arrive(Playlist& clips, Clip wanted, Urgency urgency) {
  Arrival arrival;
  clips.request(wanted, urgency);
  CHECK(clips.last() == wanted);
  std::vector<Vec3> before = joints_of(clips);
  for (bool there = clips.current() == wanted && shape::loops(wanted); !there && arrival.seconds < 10;) {
    const Clip pending = clips.pending();
    if (clips.advance(tick, tempo)) {
      CHECK(clips.current() == pending);
      arrival.way.push_back(pending);
      there = pending == wanted;
    }
    arrival.seconds += tick;
    const std::vector<Vec3> now = joints_of(clips);
    for (size_t joint = 0; joint < now.size(); ++joint)
      arrival.longest_jump = std::max(arrival.longest_jump, glm::length(now[joint] - before[joint]));
    before = now;
  }
  return arrival;
}

Playlist part_way_through(Clip clip) {
  Playlist clips;
  arrive(clips, clip, Urgency::normal);
  while (clips.share() < 0.3F) clips.advance(tick, tempo);
  return clips;
}

void check_way(const Playlist& start, Clip to) {
  const Clip from = start.current();
  float longest = infinity;
  for (const Urgency urgency : {Urgency::normal, Urgency::quick, Urgency::critical}) {
    Playlist clips = start;
    const Arrival arrival = arrive(clips, to, urgency);
    CAPTURE(from, to, urgency);
    CHECK(clips.current() == to);
    CHECK(arrival.way.size() <= 2);
    // What takes no time cannot take less.
    CHECK((arrival.seconds < longest || arrival.seconds <= tick));
    longest = arrival.seconds;
    const bool skips = from == Clip::fast && urgency == Urgency::critical && !shape::swims(to) && !shape::links(to);
    CHECK((arrival.longest_jump > 0.004F) == skips);
  }
}

// One tang, sent to a goal behind it while it swims.
struct SharpTurn {
  struct Moment {
    float share;
    float speed;
    float yaw;
    std::array<Vec3, shape::spine_joints> ahead;
    Vec3 middle;
  };

  explicit SharpTurn(const std::string& marks) {
    constexpr float rate = 600;
    test::Aquarium tank = test::Aquarium::of_tangs(1, "{position: [-0.6, 0.5, 0], heading: 90, goal: [0.2, 0.5, 0]}",
                                                   {"step_rate=600", "populations.tangs.turning=" + marks,
                                                    "populations.tangs.minds={cruise: 0, hover: 0, dart: 1}"});
    shape::Placement before;
    bool over = false;
    tank.play_to(12, [&] {
      const stage::Pose pose = tank.tank().member(0).value().pose;
      const shape::Placement& place = pose.placement;
      const bool sharp = shape::turns_sharply(pose.posture->play.value().clip);
      over = over || (!sharp && !moments.empty());
      if (!sharp && !over) entry_speed = glm::length(place.position - before.position) * rate;
      if (sharp && !over) {
        const Vec3 forward = place.rotation * Vec3(0, 0, 1);
        const shape::Spine spine = tank.scene().world.populations[0].value->body->spine();
        Moment moment{tank.fish().bearing.clips.share(),
                      glm::length(place.position - before.position) * rate,
                      std::atan2(forward.x, forward.z),
                      {},
                      place.apply(spine.pose(pose.stroke, *pose.posture)[10].apply(Vec3(0)))};
        for (size_t joint = 0; joint < moment.ahead.size(); ++joint)
          moment.ahead[joint] = place.rotation * pose.posture->curve->ahead[joint];
        moments.push_back(moment);
      }
      before = place;
    });
  }

  // The share of the clip at which something first holds, and at which it last does.
  template <typename Holds>
  Vec2 span(const Holds& holds) const {
    Vec2 found(2, -1);
    for (const Moment& moment : moments)
      if (holds(moment)) found = {std::min(found.x, moment.share), moment.share};
    return found;
  }

  std::vector<Moment> moments;
  float entry_speed = 0;
};

}  // namespace

TEST_CASE("from every clip to every other a fish arrives, sooner when it is urgent, and jumps only at a skip") {
  for (size_t from = 0; from < shape::clip_names.size(); ++from) {
    const Playlist start = part_way_through(static_cast<Clip>(from));
    REQUIRE(start.current() == static_cast<Clip>(from));
    for (size_t to = 0; to < shape::clip_names.size(); ++to) check_way(start, static_cast<Clip>(to));
  }
}

TEST_CASE("a drifting fish plays a little of a turn and back, and can be called away from it") {
  Playlist clips;
  clips.nudge(Clip::shallow_left, 0.15F);
  float furthest = 0;
  for (Playlist played = clips; played.current() != Clip::drift; played.advance(tick, tempo)) {
    CHECK(played.drifting());
    furthest = std::max(furthest, played.share());
  }
  CHECK(furthest == 0.15F);
  while (clips.share() < 0.1F) clips.advance(tick, tempo);
  for (const Clip to : {Clip::slow, Clip::sharp_right, Clip::start}) check_way(clips, to);
}

TEST_CASE("no moment of a swim is a straight body") {
  for (const Clip clip : {Clip::slow, Clip::fast}) {
    Playlist clips = part_way_through(clip);
    for (int moment = 0; moment < 100; ++moment, clips.advance(0.01F, tempo)) {
      const std::vector<Vec3> joints = joints_of(clips);
      CHECK(std::any_of(joints.begin() + 1, joints.end(), [](Vec3 joint) { return std::abs(joint.x) > 0.02F; }));
    }
  }
}

TEST_CASE("the speed and heading through a sharp turn match its marks") {
  const Vec3 marks = GENERATE(Vec3(0.05, 0.6, 0.7), Vec3(0.2, 0.45, 0.85));
  const SharpTurn turn(marks.x < 0.1F ? "{}"
                                      : fmt::format("{{stop: {}, turned: {}, go: {}}}", marks.x, marks.y, marks.z));
  using Moment = SharpTurn::Moment;
  REQUIRE(turn.moments.size() > 100);
  CHECK(turn.entry_speed > 0.005F);
  const Vec2 still = turn.span([](const Moment& moment) { return moment.speed < 1e-4F; });
  CHECK(still.x == Approx(marks.x).margin(0.01));
  CHECK(still.y == Approx(marks.z).margin(0.01));
  const Moment& first = turn.moments.front();
  const Moment& last = turn.moments.back();
  CHECK(std::abs(wrapped(last.yaw - first.yaw)) > 1.2F);
  CHECK(turn.span([&](const Moment& moment) { return std::abs(moment.yaw - last.yaw) < 1e-4F; }).x ==
        Approx(marks.y).margin(0.01));
  const auto faster = [&](const Moment& a, const Moment& b) { return a.share > marks.z && b.speed <= a.speed; };
  CHECK(std::ranges::adjacent_find(turn.moments, faster) == turn.moments.end());

  // The bend runs from the head to the tail, and the body turns through one point.
  float earlier = 0;
  for (const size_t joint : {3, 7, 11, 15, 20}) {
    const float halfway = turn.span([&](const Moment& moment) {
                                return glm::dot(moment.ahead[joint], last.ahead[joint] - first.ahead[joint]) > 0;
                              })
                              .x;
    CHECK(halfway > earlier);
    earlier = halfway;
  }
  Box middles;
  for (const Moment& moment : turn.moments)
    if (moment.share > marks.x && moment.share < marks.z) middles.grow(moment.middle);
  CHECK(largest(middles.size()) < 0.001F);
}

TEST_CASE("the tail beats as fast as the fish swims") {
  const float speed = GENERATE(0.7F, 1.4F);
  test::Aquarium tank = test::Aquarium::of_tangs(1, "{position: [-4, 0.5, 0], heading: 90, goal: [4, 0.5, 0]}",
                                                 {"environment.tank.size=[10, 1, 1]", "populations.tangs.coast=0",
                                                  fmt::format("populations.tangs.speed={}", speed)});
  tank.play_to(4);
  const Vec3 from = tank.fish().bearing.position;
  float phase = tank.tank().member(0).value().pose.stroke.phase;
  float beats = 0;
  tank.play_to(10, [&] {
    const float now = tank.tank().member(0).value().pose.stroke.phase;
    beats += fraction(now - std::exchange(phase, now));
  });
  CHECK(glm::length(tank.fish().bearing.position - from) / beats == Approx(0.6 * 0.2).epsilon(0.02));
}

TEST_CASE("a hovering fish moves each fin and eye by itself, and turns a little") {
  test::Aquarium tank = test::Aquarium::of_tangs(1, "{position: [0, 0.5, 0]}",
                                                 {"populations.tangs.minds={cruise: 0, hover: 1, dart: 0}"});
  Box fins;
  Box eyes;
  float nudged = 0;
  tank.play_to(60, [&] {
    const Agent agent = tank.tank().member(0).value();
    if (agent.mode != Mode::hover || !tank.fish().bearing.clips.drifting()) return;
    const shape::Posture& posture = *agent.pose.posture;
    fins.grow(Vec3(posture.fins, posture.fins.x - posture.fins.y));
    eyes.grow(Vec3(posture.eyes[0].x, posture.eyes[1].x, posture.eyes[0].x - posture.eyes[1].x));
    if (tank.fish().bearing.clips.nudging()) nudged = std::max(nudged, tank.fish().bearing.clips.share());
  });
  CHECK(smallest(fins.size()) > 0.8F);
  CHECK(smallest(eyes.size()) > 0.4F);
  CHECK(nudged == Approx(0.15).margin(0.035));
}

}  // namespace throng::sim
