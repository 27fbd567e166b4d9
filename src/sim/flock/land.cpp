#include "base/parallel.h"
#include "sim/flock/perches.h"

namespace throng::sim {
namespace {

// A Mind's `spent` is 1 or -1 for the side of the surface that it is on. Its `aim` is the way off that; in flight, it
// is the push away from the surface that it last saw.
struct Land final : Behavior {
  // A flier looks for a surface once in so many steps.
  static constexpr uint32_t glance = 6;

  config::Place place;
  std::vector<std::string> props;
  std::vector<std::string> bodies;
  float range = 0.5F;
  float pace = 0.25F;
  float stay = 12;
  float flight = 3;
  float height = 0;

  void describe(config::Table& table) override {
    table.note_place(place);
    table.add("props", props, "Props to land on");
    table.add("bodies", bodies, "And populations whose bodies to");
    table.add("range", range, "Distance from a surface at which it begins to come down")
        .range(0.001, 1e4)
        .unit("m")
        .cueable();
    table.add("pace", pace, "Multiplies its speed on foot").range(0, 10).cueable();
    table.add("stay", stay, "About how long until it takes off").range(0.1, 1e6).unit("s").cueable();
    table.add("flight", flight, "And until it will land again").range(0, 1e6).unit("s").cueable();
    table.add("height", height, "Of its middle above the surface, for a body whose origin is not at its feet")
        .range(0, 100)
        .unit("m");
    table.check("props",
                [this] { return props.empty() && bodies.empty() ? "or bodies must name something to land on" : ""; });
  }

  void declare(Needs& needs) const override {
    needs.errand = true;
    needs.use(props, place);
    needs.perches.insert(needs.perches.end(), props.begin(), props.end());
    needs.watch(bodies, Needs::Detail::poses, place);
  }

  std::unique_ptr<Memory> remember() const override { return std::make_unique<Perches>(); }

  std::any recall(const FlockView& flock, Memory& memory, Deeds& /*deeds*/) const override {
    auto& perches = dynamic_cast<Perches&>(memory);
    perches.refresh(flock.company, props, bodies, flock.step);
    return static_cast<const Perches*>(&perches);
  }

  void look_for_perch(const FlockView& flock, const Perches& perches, size_t agent, Mind& mind, Errand& errand) const {
    const Vec3 position = flock.agents.position[agent];
    const Perch* best = nullptr;
    shape::Collider::Nearest nearest{range, world_up};
    for (const Perch& perch : perches.all()) {
      if (length_squared(perch.center - position) > square(perch.radius + range)) continue;
      const auto found = perch.terrain->solid().nearest(perch.placement.to_local(position),
                                                        std::abs(nearest.distance) / perch.placement.scale);
      if (!found) continue;
      nearest = {found->distance * perch.placement.scale, found->outward, found->triangle};
      best = &perch;
    }
    mind.aim = Vec3(0);
    if (best == nullptr) return;
    const Vec3 outward = best->placement.rotation * nearest.outward;
    mind.aim = outward * (6 * saturate(1 - nearest.distance / range));
    if (mind.since < flight * (0.5F + flock.trait("flight", agent)) || nearest.distance < 0.2F * range) return;
    mind.enter(Mode::alight);
    errand.surface = best->surface;
    errand.host = best->host;
    errand.spot =
        best->terrain->spot_on(nearest.triangle, best->placement.to_local(position - outward * nearest.distance));
    mind.spent = std::copysign(1.0F, glm::dot(best->normal(errand.spot), outward));
    mind.aim = outward;
    errand.point = best->point(errand.spot) + best->normal(errand.spot) * (mind.spent * height);
  }

  void steer(const FlockView& flock, const std::any& survey, Steering& steering) const override {
    const Perches& perches = *std::any_cast<const Perches*>(survey);
    const Key stays = flock.key.with("stay");
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      Mind& mind = steering.minds[agent];
      if (mind.mode == Mode::cruise && (flock.agents.id[agent] + flock.step) % glance == 0)
        look_for_perch(flock, perches, agent, mind, steering.errands[agent]);
      if (mind.mode == Mode::cruise) steering.add(agent, mind.aim);
      if (mind.mode == Mode::take_off) {
        steering.add(agent, 20.0F * mind.aim);
        mind.agility = 4;
        if (mind.since > 0.7F) mind.enter(Mode::cruise);
      }
      if (mind.mode != Mode::alight && mind.mode != Mode::perch) continue;
      mind.haste = pace;
      const bool rested =
          mind.mode == Mode::perch && mind.since > stay * stays.with(flock.agents.id[agent]).between(0.4F, 1.6F);
      if (!rested && perches.find(steering.errands[agent]) != nullptr) continue;
      mind.enter(Mode::take_off);
      steering.deeds.events.push_back({"take_off", flock.agents.id[agent], flock.agents.position[agent]});
    }
  }

  // It curves down to its spot, ever slower, and flares until it is flat to the surface.
  void come_down(const FlockView& flock, size_t agent, Steering& steering, Agents& moved) const {
    constexpr float gentlest = 0.15F;
    Mind& mind = steering.minds[agent];
    const Vec3 from = flock.agents.position[agent];
    const Vec3 offset = steering.errands[agent].point - from;
    const float gap = glm::length(offset);
    const float full = flock.speed * flock.seconds;
    const float travel = full * std::clamp(gap / std::max(0.8F * range, 3 * full), gentlest, 1.0F);
    const float homing = std::max(smoothstep(0, 0.35F, mind.since), smoothstep(0.5F * range, 0.2F * range, gap));
    const Vec3 heading = flock.agents.heading[agent];
    const Vec3 way = normalize_or(glm::mix(heading, normalize_or(offset, heading), homing), heading);
    moved.position.set(agent, from + (gap <= travel ? offset : way * travel));
    const Vec3 flat = normalize_or(heading - mind.aim * glm::dot(heading, mind.aim), flock.agents.side[agent]);
    const float flare = saturate(flock.seconds * (3 + 12 * (1 - saturate(gap / range))));
    const Vec3 faced =
        normalize_or(glm::mix(heading, flat + mind.aim * (0.4F * saturate(3 * gap / range)), flare), flat);
    const Vec3 side = glm::mix(flock.agents.side[agent], glm::cross(mind.aim, faced), flare);
    moved.heading.set(agent, faced);
    moved.side.set(agent, square_to(side, faced));
    if (gap > travel) return;
    const float side_of_surface = mind.spent;
    mind.enter(Mode::perch);
    mind.spent = side_of_surface;
    mind.effort = std::min(mind.effort, gentlest);
    steering.deeds.events.push_back({"land", flock.agents.id[agent], moved.position[agent]});
  }

  void follow_up(const FlockView& flock, const std::any& survey, Steering& steering, Agents& moved) const override {
    const Perches& perches = *std::any_cast<const Perches*>(survey);
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      if (steering.minds[agent].mode == Mode::alight) {
        come_down(flock, agent, steering, moved);
      } else if (steering.minds[agent].mode == Mode::perch) {
        Errand& errand = steering.errands[agent];
        const Perch& perch = *perches.find(errand);
        Vec3 way = glm::conjugate(perch.placement.rotation) * moved.heading[agent];
        const float travel = glm::length(moved.position[agent] - flock.agents.position[agent]);
        errand.spot = perch.terrain->walk(perch.vertices().positions, errand.spot, way, travel / perch.placement.scale);
        moved.heading.set(agent, perch.placement.rotation * way);
      }
    }
  }

  void seat(const Perch& perch, size_t agent, Agents& agents) const {
    Errand& errand = agents.errand[agent];
    Mind& mind = agents.mind[agent];
    const Vec3 up = mind.aim = perch.normal(errand.spot) * mind.spent;
    const Vec3 was = std::exchange(errand.point, perch.point(errand.spot) + up * height);
    if (mind.mode == Mode::alight)
      return agents.position.set(agent,
                                 agents.position[agent] + (errand.point - was) * smoothstep(0, 0.3F, mind.since));
    const Vec3 heading = square_to(agents.heading[agent], up);
    agents.position.set(agent, errand.point);
    agents.heading.set(agent, heading);
    agents.side.set(agent, glm::cross(up, heading));
  }

  void settle(const Company& company, int64_t step, Memory& memory, Agents& agents) const override {
    auto& perches = dynamic_cast<Perches&>(memory);
    perches.refresh(company, props, bodies, step);
    parallel_chunks(agents.count, 2048, [&](size_t begin, size_t end) {
      for (size_t agent = begin; agent < end; ++agent) {
        const Mode mode = agents.mind[agent].mode;
        if (const Perch* perch =
                mode == Mode::alight || mode == Mode::perch ? perches.find(agents.errand[agent]) : nullptr)
          seat(*perch, agent, agents);
      }
    });
  }
};

}  // namespace

config::Kind<Behavior> land_behavior() {
  return config::Kind<Behavior>::of<Land>(
      "land", "Comes down on props or bodies, flocks over them on foot, and takes off again");
}

}  // namespace throng::sim
