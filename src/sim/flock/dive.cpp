#include "sim/flock/prey.h"

namespace throng::sim {
namespace {

// Cruises above the school, plunges, swims down, rises, rests afloat, and takes off. Only the cruise is steered:
// in the other modes the forces on the bird move it.
struct Dive final : Feeder {
  float height = 15;
  float distance = 10;
  float trigger = 5;
  float patience = 5;
  float momentum = 11;
  float deepest = 22;
  float rest = 12;
  float reach = 0.25F;
  float weight = 1;

  void describe(config::Table& table) override {
    Feeder::describe(table);
    table.add("height", height, "Above the water, while it circles").range(2, 200).unit("m").cueable();
    table.add("distance", distance, "From above the school's center, while it circles")
        .range(0.5, 1e3)
        .unit("m")
        .cueable();
    table.add("trigger", trigger, "It dives when the school's center is nearer to the surface")
        .range(0, 1e3)
        .unit("m")
        .cueable();
    table.add("patience", patience, "Mean time that it then waits").range(0.1, 1e4).unit("s").cueable();
    table.add("momentum", momentum, "About how deep the plunge alone would carry it")
        .range(0.5, 100)
        .unit("m")
        .cueable();
    table.add("deepest", deepest, "It turns back at the school's center, or else to stay above this")
        .range(2, 1e3)
        .unit("m")
        .cueable();
    table.add("rest", rest, "Mean time afloat before it is hungry again; a meal doubles it")
        .range(0, 1e4)
        .unit("s")
        .cueable();
    table.add("reach", reach, "It catches one who is this near; 0 never catches").range(0, 100).unit("m").cueable();
    table.add("weight", weight, "Strength of the circling, beside other behaviors").range(0, 100).cueable();
  }

  void declare(Needs& needs) const override {
    Feeder::declare(needs);
    needs.water = place;
  }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    const Presence& ball = school(flock);
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      Mind& mind = steering.minds[agent];
      if (mind.mode != Mode::cruise) continue;
      const Vec3 position = flock.agents.position[agent];
      const Vec3 heading = flock.agents.heading[agent];
      const Vec3 above(ball.center.x,
                       flock.company.surface + height * glm::mix(0.7F, 1.2F, flock.trait("height", agent)),
                       ball.center.z);
      steering.add(agent, weight * circling(position, heading, above,
                                            distance * glm::mix(0.6F, 1.4F, flock.trait("lane", agent))));
      // It beats to climb and now and then besides, and otherwise glides.
      const bool beating = heading.y > 0.08F || fraction(0.2F * mind.since + flock.trait("glide", agent)) < 0.5F;
      mind.gesture.vigor = approach(mind.gesture.vigor, beating ? 0.85F : 0.05F, 2 * flock.seconds);
      mind.gesture.fold = approach(mind.gesture.fold, 0, 2 * flock.seconds);

      const bool placed =
          -flock.depth(agent) > 0.55F * height && glm::length(leveled(above - position)) < 1.6F * distance;
      const bool tempted = ball.count > 0 && flock.company.surface - ball.center.y < trigger;
      if (!placed || !tempted || flock.draw("dive", agent).uniform() * patience > flock.seconds) continue;
      mind.enter(Mode::plunge);
      const Vec2 spot =
          flock.draw("aim", agent).on_circle() * (1.1F * ball.radius * std::sqrt(flock.draw("spot", agent).uniform()));
      mind.aim = ball.center + Vec3(spot.x, 0, spot.y);
      steering.deeds.events.push_back({"dive", flock.agents.id[agent], position});
    }
  }

  void follow_up(const FlockView& flock, const std::any& /*survey*/, Steering& steering, Agents& moved) const override;
};

// One bird's step, in the modes that are not steered.
class Bird {
 public:
  Bird(const Dive& dive, const FlockView& flock, Steering& steering, size_t agent)
      : dive_(dive),
        flock_(flock),
        steering_(steering),
        agent_(agent),
        mind_(steering.minds[agent]),
        position_(flock.agents.position[agent]),
        heading_(flock.agents.heading[agent]),
        speed_(flock.agents.mind[agent].effort * flock.speed),
        phase_(flock.agents.phase[agent]) {}

  void step(Agents& moved) {
    switch (mind_.mode) {
      case Mode::plunge:
        plunge();
        break;
      case Mode::swim:
        swim();
        break;
      case Mode::rise:
        rise();
        break;
      case Mode::rest:
        rest();
        break;
      case Mode::take_off:
        take_off();
        break;
      default:
        return;
    }
    position_ += heading_ * (speed_ * flock_.seconds);
    position_.y = std::max(position_.y, flock_.company.surface - dive_.deepest + 0.5F * flock_.length);
    mind_.effort = speed_ / std::max(flock_.speed, 1e-3F);
    const Vec3 side = flock_.agents.side[agent_] + glm::cross(world_up, heading_) * std::min(1.0F, 5 * flock_.seconds);
    moved.position.set(agent_, position_);
    moved.heading.set(agent_, heading_);
    moved.side.set(agent_, square_to(side, heading_));
    moved.phase[agent_] = fraction(phase_);
  }

 private:
  float depth() const { return flock_.company.surface - position_.y; }
  Vec3 level_heading() const {
    return normalize_or(leveled(heading_), glm::cross(flock_.agents.side[agent_], world_up));
  }
  void tell(std::string_view event, Vec3 where) {
    steering_.deeds.events.push_back({event, flock_.agents.id[agent_], where});
  }

  void turn_toward(Vec3 wanted, float degrees_a_second) {
    const Vec2 turn = exact::circle(radians(std::min(180.0F, degrees_a_second * flock_.seconds)));
    wanted = normalize_or(wanted, heading_);
    const float agreement = glm::dot(wanted, heading_);
    heading_ =
        agreement >= turn.x
            ? wanted
            : glm::normalize(heading_ * turn.x + normalize_or(wanted - heading_ * agreement, level_heading()) * turn.y);
  }

  void hold_wings(float fold, float vigor, float beats_a_second) {
    mind_.gesture.fold = approach(mind_.gesture.fold, fold, 3.5F * flock_.seconds);
    mind_.gesture.vigor = approach(mind_.gesture.vigor, vigor, 3 * flock_.seconds);
    mind_.gesture.perk = approach(mind_.gesture.perk, mind_.mode == Mode::rest ? 1 : 0, 1.5F * flock_.seconds);
    phase_ += beats_a_second * flock_.seconds;
  }

  // The air in its feathers is torn off along its path, the more the faster it goes.
  void shed_air(float metres, float per_metre) {
    const Key key = flock_.draw("puff", agent_);
    const auto count = static_cast<uint32_t>(metres * per_metre + key.uniform());
    const Vec3 tail = position_ - heading_ * (0.2F * flock_.length);
    if (count > 0)
      steering_.puffs.push_back(
          {tail, tail + heading_ * metres, flock_.length * (0.05F + 0.004F * speed_), 0, count, key.bits(), 0});
  }

  // It falls freely, and uses its half-closed wings only to slip sideways onto its mark.
  void plunge() {
    Vec3 velocity = heading_ * speed_ - world_up * (gravity * flock_.seconds);
    const float fall = (velocity.y + std::sqrt(square(velocity.y) - 2 * gravity * std::min(0.0F, depth()))) / gravity;
    const Vec3 slip = leveled(mind_.aim - position_) * (1.6F / (fall + 0.15F)) - leveled(velocity);
    velocity += slip * std::min(1.0F, 14 * flock_.seconds / (glm::length(slip) + 1e-6F));
    speed_ = glm::length(velocity);
    heading_ = normalize_or(velocity, -world_up);
    hold_wings(fall < 0.45F ? 1 : 0.45F, 0, 0);
    if (depth() - velocity.y * flock_.seconds < 0) return;
    const Vec3 entry = position_ - heading_ * (-depth() / std::min(heading_.y, -0.1F));
    tell("splash", entry);
    tell("bubbles", entry);
    steering_.puffs.push_back({entry, entry, 0.12F * flock_.length, 0, 400, flock_.draw("spray", agent_).bits(), 1});
    shed_air(speed_ * flock_.seconds, 1700);
    mind_.enter(Mode::swim);
    mind_.hunger = dive_.rest;
  }

  // Drag takes nine tenths of the entry's speed in `momentum` metres.
  void slow_down() { speed_ /= 1 + 2.3F / dive_.momentum * speed_ * flock_.seconds; }

  void swim() {
    constexpr float buoyancy = 2.5F;
    const bool stroking = speed_ < 3.5F;
    const float stroke = stroking ? square(std::max(0.0F, exact::circle(2 * pi * (phase_ - 0.25F)).y)) : 0;
    slow_down();
    speed_ = std::max(0.3F, speed_ + (17 * stroke + buoyancy * heading_.y) * flock_.seconds);
    turn_toward(leveled(mind_.aim - position_) - world_up * 4.0F, 70);
    hold_wings(stroking ? 0.55F : 1, stroking ? 0.8F : 0, stroking ? 2.2F : 0);
    shed_air(speed_ * flock_.seconds, std::min(1700.0F, 32 * square(speed_) + 20));
    if (mind_.hunger >= dive_.rest)
      steering_.deeds.bites.push_back(
          {flock_.agents.id[agent_], dive_.prey, position_ + heading_ * (0.5F * flock_.length), dive_.reach, 1});
    // It needs room to turn in.
    const bool at_limit = depth() + 0.25F * speed_ + 1.5F * flock_.length > dive_.deepest;
    if (position_.y < dive_.school(flock_).center.y || at_limit || mind_.since > 40) mind_.enter(Mode::rise);
  }

  void rise() {
    slow_down();
    speed_ = approach(speed_, std::min(1.9F, 0.55F + depth()), 5 * flock_.seconds);
    turn_toward(level_heading() + world_up * std::clamp(2.2F * depth(), 0.12F, 2.5F), 150);
    hold_wings(0.9F, 0.15F, 1);
    shed_air(speed_ * flock_.seconds, 40);
    if (depth() > 0.02F) return;
    mind_.enter(Mode::rest);
    mind_.spent = dive_.rest * flock_.draw("rest", agent_).between(0.6F, 1.4F) * (mind_.hunger < dive_.rest ? 2.0F : 1);
  }

  void rest() {
    const Vec2 drift = flock_.key.with("drift")
                           .with(flock_.agents.id[agent_])
                           .with(static_cast<uint64_t>(mind_.since / 4))
                           .on_circle();
    turn_toward(level_heading() + 0.01F * Vec3(drift.x, 0, drift.y), 20);
    speed_ = approach(speed_, 0.08F, flock_.seconds);
    position_.y = approach(position_.y, flock_.company.surface + 0.05F * flock_.length, 0.5F * flock_.seconds);
    hold_wings(1, 0, 0);
    if (mind_.since <= mind_.spent) return;
    mind_.enter(Mode::take_off);
    tell("take_off", position_);
  }

  void take_off() {
    speed_ = approach(speed_, flock_.speed, 4.5F * flock_.seconds);
    turn_toward(level_heading() + world_up * (0.4F * smoothstep(0.4F, 0.9F, speed_ / (flock_.speed + 1e-3F)) + 0.04F),
                40);
    hold_wings(0, 1, 3.6F);
    if (depth() < -2) mind_.enter(Mode::cruise);
  }

  const Dive& dive_;
  const FlockView& flock_;
  Steering& steering_;
  size_t agent_;
  Mind& mind_;
  Vec3 position_;
  Vec3 heading_;
  float speed_;
  float phase_;
};

void Dive::follow_up(const FlockView& flock, const std::any& /*survey*/, Steering& steering, Agents& moved) const {
  for (size_t agent = steering.begin; agent < steering.end; ++agent) Bird(*this, flock, steering, agent).step(moved);
}

}  // namespace

config::Kind<Behavior> dive_behavior() {
  return config::Kind<Behavior>::of<Dive>(
      "dive", "Circles above a school, plunges into it, swims, floats, and takes off again");
}

}  // namespace throng::sim
