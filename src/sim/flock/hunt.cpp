#include "sim/flock/prey.h"

namespace throng::sim {
namespace {

// Circles the school, charges, passes through, and circles again.
struct Hunt final : Feeder {
  float distance = 8;
  float under = 0;
  float interval = 15;
  bool together = false;
  float sprint = 1.8F;
  float reach = 0.3F;
  float appetite = 4;
  float bubbles = 0;
  float weight = 1;

  void describe(config::Table& table) override {
    Feeder::describe(table);
    table.add("distance", distance, "From the school's center, while it circles").range(0.01, 1e4).unit("m").cueable();
    table.add("under", under, "It circles this far below the center, and aims there until it is close")
        .range(-1e3, 1e3)
        .unit("m")
        .cueable();
    table.add("interval", interval, "Mean time from one charge to the next").range(0.5, 1e5).unit("s");
    table.add("together", together, "Whether all charge at once");
    table.add("sprint", sprint, "Multiplies its speed in a charge").range(1, 20).cueable();
    table.add("reach", reach, "It catches one who is this near its nose; 0 never catches")
        .range(0, 100)
        .unit("m")
        .cueable();
    table.add("appetite", appetite, "Least time from one catch to the next").range(0, 1e5).unit("s").cueable();
    table.add("bubbles", bubbles, "Time for which it blows bubbles, as it comes in under the school")
        .range(0, 10)
        .unit("s")
        .cueable();
    table.add("weight", weight, "Strength beside other behaviors").range(0, 100).cueable();
  }

  Vec3 prowl(const FlockView& flock, size_t agent, Mind& mind) const {
    const Presence& ball = school(flock);
    const Key schedule = flock.key.with("charge").with(together ? 0 : flock.agents.id[agent] + 1);
    if (ball.count > 0 && flock.due(schedule, interval, flock.trait("delay", agent) * 0.12F * interval)) {
      mind.enter(Mode::charge);
      mind.aim = flock.draw("aim", agent).on_sphere() * Vec3(0.45F, 0.2F, 0.45F);
    }
    const float height = (flock.trait("height", agent) - 0.5F) * 0.3F * distance - under;
    return circling(flock.agents.position[agent], flock.agents.heading[agent], ball.center + world_up * height,
                    distance * glm::mix(0.85F, 1.2F, flock.trait("lane", agent)));
  }

  Vec3 charge(const FlockView& flock, size_t agent, Mind& mind) const {
    const Presence& ball = school(flock);
    const Vec3 way = ball.center + mind.aim * ball.radius - flock.agents.position[agent];
    const float left = glm::length(way);
    const bool past = left < ball.radius + flock.length && glm::dot(way, flock.agents.heading[agent]) < 0.5F * left;
    if (past || mind.since * flock.speed > 6 * distance) mind.enter(Mode::pass);
    const float early = smoothstep(0.7F * ball.radius, ball.radius + 0.4F * distance, glm::length(leveled(way)));
    return 2.0F * normalize_or(way - world_up * (under * early), Vec3(0));
  }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    const Presence& ball = school(flock);
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      Mind& mind = steering.minds[agent];
      const float apart = glm::length(flock.agents.position[agent] - ball.center);
      if (mind.mode == Mode::cruise) {
        steering.add(agent, prowl(flock, agent, mind) * weight);
      } else if (mind.mode == Mode::charge) {
        steering.add(agent, charge(flock, agent, mind) * weight);
      } else if (mind.mode == Mode::pass) {
        steering.add(agent, flock.agents.heading[agent] * Vec3(1, 0.3F, 1) * weight);
        if (apart > 1.6F * ball.radius || mind.since * flock.speed > distance) mind.enter(Mode::cruise);
      }
      const bool attacking = mind.mode == Mode::charge || mind.mode == Mode::pass;
      if (attacking) mind.hurry(sprint, 1.5F);
      const bool snapping = attacking && apart < 1.6F * ball.radius && mind.hunger >= appetite && reach > 0;
      mind.gesture.gape = approach(mind.gesture.gape, snapping ? 1 : 0, flock.seconds * (snapping ? 2.5F : 7));
    }
  }

  void follow_up(const FlockView& flock, const std::any& /*survey*/, Steering& steering, Agents& moved) const override {
    const Presence& ball = school(flock);
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      Mind& mind = steering.minds[agent];
      const Vec3 nose = moved.position[agent];
      if (mind.gesture.gape > 0.5F && mind.hunger >= appetite)
        steering.deeds.bites.push_back({moved.id[agent], prey, nose, reach, 1});
      const bool beneath = nose.y < ball.center.y && glm::length(leveled(nose - ball.center)) < 1.5F * ball.radius;
      if (mind.mode != Mode::charge || mind.spent >= bubbles || !(beneath || mind.spent > 0)) continue;
      if (mind.spent == 0) steering.deeds.events.push_back({"bubbles", moved.id[agent], nose});
      mind.spent += flock.seconds;
      const Vec3 blowhole =
          (0.06F * glm::cross(moved.heading[agent], moved.side[agent]) - 0.15F * moved.heading[agent]) * flock.length;
      steering.puffs.push_back({flock.agents.position[agent] + blowhole, nose + blowhole, 0.03F * flock.length, 0,
                                static_cast<uint32_t>(2400 * flock.seconds) + 1, flock.draw("puff", agent).bits(), 0});
    }
  }
};

}  // namespace

config::Kind<Behavior> hunt_behavior() {
  return config::Kind<Behavior>::of<Hunt>("hunt", "Circles a school and charges through it, alone or as a pack");
}

}  // namespace throng::sim
