#include "sim/flock/prey.h"

namespace throng::sim {
namespace {

// Circles far off, lines up, and runs through the school's center with its mouth open.
struct Lunge final : Feeder {
  float distance = 24;
  float under = 4;
  float interval = 90;
  std::optional<Vec2> along;
  float sprint = 1.8F;
  float weight = 1;

  void describe(config::Table& table) override {
    Feeder::describe(table);
    table.add("distance", distance, "From the school's center, while it circles").range(0.01, 1e4).unit("m").cueable();
    table.add("under", under, "It circles this far below the center").range(-1e3, 1e3).unit("m").cueable();
    table.add("interval", interval, "Mean time from one lunge to the next; 0 lunges only on a cue")
        .range(0, 1e5)
        .unit("s");
    table.add("along", along, "The X and Z of a line that it runs along, one way or the other, to miss a camera")
        .range(-1, 1)
        .by_default("any");
    table.add("sprint", sprint, "Multiplies its speed in a lunge").range(1, 20).cueable();
    table.add("weight", weight, "Strength beside other behaviors").range(0, 100).cueable();
    table.check("along", [this] { return along == Vec2(0) ? "must not be all zeros" : ""; });
  }

  void declare(Needs& needs) const override {
    Feeder::declare(needs);
    needs.actions.emplace_back("lunge");
  }

  void act(std::string_view /*action*/, Mind& mind) const override {
    if (mind.mode != Mode::lunge) mind.enter(Mode::line_up);
  }

  // Returns true once it has come round to where it can turn in on its line, which it leaves in `aim`.
  bool lined_up(Vec3 offset, Vec3 heading, Mind& mind) const {
    const Vec3 line = along ? glm::normalize(Vec3(along->x, 0, along->y))
                            : normalize_or(leveled(offset) + 0.3F * distance * leveled(heading), {1, 0, 0});
    mind.aim = line * -std::copysign(1.0F, glm::dot(line, offset));
    const Vec3 aside = leveled(offset) - line * glm::dot(line, offset);
    return glm::length(leveled(offset)) > 0.7F * distance && glm::length(aside) < 0.42F * distance &&
           glm::dot(aside, heading) <= 0;
  }

  // Toward a point of the line a little way ahead. The line climbs to the center, and is level beyond it.
  Vec3 run_in(const FlockView& flock, Vec3 offset, const Mind& mind) const {
    const float ahead = glm::dot(offset, mind.aim) + 0.45F * flock.length;
    return normalize_or(
        mind.aim * ahead + world_up * (under * std::min(0.0F, ahead / distance) + 0.095F * flock.length) - offset,
        mind.aim);
  }

  Vec3 wish(const FlockView& flock, size_t agent, Steering& steering) const {
    Mind& mind = steering.minds[agent];
    const Presence& ball = school(flock);
    const Vec3 position = flock.agents.position[agent];
    const Vec3 heading = flock.agents.heading[agent];
    const Vec3 offset = position - ball.center;
    if (mind.mode == Mode::cruise && interval > 0 &&
        flock.due(flock.key.with("lunge").with(flock.agents.id[agent]), interval))
      mind.enter(Mode::line_up);
    if (mind.mode == Mode::line_up && lined_up(offset, heading, mind)) mind.enter(Mode::lunge);
    // `spent` is the time for which its mouth has been open.
    if (mind.mode == Mode::lunge &&
        (mind.spent > 0 || -glm::dot(offset, mind.aim) < ball.radius + 0.3F * flock.length)) {
      if (mind.spent == 0) steering.deeds.events.push_back({"lunge", flock.agents.id[agent], position});
      mind.spent += flock.seconds;
    }
    if (mind.mode == Mode::lunge && glm::dot(offset, mind.aim) > ball.radius) mind.enter(Mode::pass);
    if (mind.mode == Mode::pass &&
        (glm::dot(offset, mind.aim) > 1.15F * flock.length || mind.since * flock.speed > 2 * flock.length))
      mind.enter(Mode::cruise);

    if (mind.mode == Mode::line_up || mind.mode == Mode::lunge) mind.hurry(sprint, sprint);
    if (mind.mode == Mode::lunge || mind.mode == Mode::pass) return 3.0F * run_in(flock, offset, mind);
    return mind.mode == Mode::breathe ? Vec3(0) : circling(position, heading, ball.center - world_up * under, distance);
  }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      steering.add(agent, wish(flock, agent, steering) * weight);
      Mind& mind = steering.minds[agent];
      shape::Gesture& gesture = mind.gesture;
      const bool open = mind.mode == Mode::lunge && mind.spent > 0;
      gesture.gape += ((open ? 1.0F : 0) - gesture.gape) *
                      std::min(1.0F, flock.seconds * 2.2F * saturate(0.2F + 2 * (open ? mind.spent : mind.since)));
      // The water that it takes in is then pressed out slowly.
      gesture.swell = gesture.gape > 0.4F
                          ? gesture.swell + (1 - gesture.swell) * std::min(1.0F, flock.seconds * gesture.gape)
                          : approach(gesture.swell, 0, flock.seconds / 14);
    }
  }

  void follow_up(const FlockView& flock, const std::any& /*survey*/, Steering& steering, Agents& moved) const override {
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      const float gape = steering.minds[agent].gesture.gape;
      if (gape < 0.1F) continue;
      // Well inside the mouth, where a fish is out of sight.
      const Vec3 down = glm::cross(moved.side[agent], moved.heading[agent]);
      const Vec3 mouth = moved.position[agent] + (0.045F * gape * down - 0.2F * moved.heading[agent]) * flock.length;
      steering.deeds.bites.push_back({moved.id[agent], prey, mouth, 0.07F * flock.length, ~0U});
    }
  }
};

}  // namespace

config::Kind<Behavior> lunge_behavior() {
  return config::Kind<Behavior>::of<Lunge>(
      "lunge", "Runs through a school's center with its jaw open, now and then or on a lunge cue");
}

}  // namespace throng::sim
