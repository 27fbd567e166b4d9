#include "sim/flock/prey.h"

namespace throng::sim {
namespace {

struct Breathe final : Behavior {
  config::Place place;
  float interval = 40;
  float weight = 3;

  void describe(config::Table& table) override {
    table.note_place(place);
    table.add("interval", interval, "Mean time for which it holds its breath").range(1, 1e5).unit("s").cueable();
    table.add("weight", weight, "Strength beside other behaviors").range(0, 100).cueable();
  }

  void declare(Needs& needs) const override {
    needs.mind = true;
    needs.water = place;
  }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      Mind& mind = steering.minds[agent];
      if (mind.mode == Mode::cruise && mind.breath > interval * glm::mix(0.7F, 1.3F, flock.trait("lungs", agent)))
        mind.enter(Mode::breathe);
      if (mind.mode != Mode::breathe) continue;
      const float climb = std::clamp(0.5F * flock.depth(agent) / flock.length, 0.3F, 1.2F);
      const Vec3 heading = flock.agents.heading[agent];
      // It curves round as it climbs, and so comes up near where it was.
      const Vec3 onward = normalize_or(
          leveled(heading) + 0.06F * leveled(flock.self.center - flock.agents.position[agent]) / flock.length,
          {1, 0, 0});
      steering.add(agent, (onward + world_up * climb) * weight);
      if (flock.depth(agent) > 0.12F * flock.length && mind.since < interval) continue;
      if (mind.since < interval)
        steering.deeds.events.push_back({"breath", flock.agents.id[agent], flock.agents.position[agent]});
      mind.breath = 0;
      mind.enter(Mode::cruise);
    }
  }
};

}  // namespace

config::Kind<Behavior> breathe_behavior() {
  return config::Kind<Behavior>::of<Breathe>("breathe", "Comes up to the surface for air, between its other doings");
}

}  // namespace throng::sim
