#include "sim/flock/attention.h"

namespace throng::sim {
namespace {

struct Follow final : Behavior {
  Attention attention{.when = Attention::When::near, .reach = 6};
  float share = 0.3F;
  float radius = 0.6F;
  float weight = 3;
  float haste = 1.5F;

  void describe(config::Table& table) override {
    attention.describe(table);
    table.add("share", share, "Of the agents, those who care to").range(0, 1).cueable();
    table.add("radius", radius, "Of the wheel that they make there").range(0.001, 1e4).unit("m").cueable();
    table.add("weight", weight, "Pull toward it").range(0, 100).cueable();
    table.add("haste", haste, "Multiplies their speed on the way").range(1, 20).cueable();
  }

  void declare(Needs& needs) const override {
    needs.room = attention.place;
    needs.mind = true;
  }

  std::any survey(const FlockView& flock) const override { return attention.places(flock.company); }

  void steer(const FlockView& flock, const std::any& survey, Steering& steering) const override {
    const auto& places = std::any_cast<const std::vector<Vec3>&>(survey);
    const Key keen = flock.key.with("follow");
    const Vec3 eye = flock.company.room.position + flock.company.room.eye;
    for (size_t agent = steering.begin; agent < steering.end && !places.empty(); ++agent) {
      const float keenness = keen.with(flock.agents.id[agent]).uniform() / share;
      const Vec3* place = keenness < 1 ? attention.nearest(places, flock.agents.position[agent]) : nullptr;
      if (place == nullptr) continue;
      // They wheel about the line of sight, each at a radius of its own, so the wheel faces the room.
      const Vec3 axis = normalize_or(*place - eye, world_up);
      const Vec3 offset = flock.agents.position[agent] - *place;
      const Vec3 along = axis * glm::dot(offset, axis);
      const Vec3 out = normalize_or(offset - along, world_up);
      const Vec3 astray =
          (out * (radius * (0.35F + 0.65F * std::sqrt(keenness))) - offset + 0.6F * along) * (2.5F / radius);
      const float far = smoothstep(radius, 3 * radius, glm::length(offset));
      steering.add(agent, normalize_or(astray + glm::cross(axis, out) * (1 + far), world_up) * weight);
      steering.minds[agent].hurry(glm::mix(1.0F, haste, far), 2.5F);
    }
  }
};

}  // namespace

config::Kind<Behavior> follow_behavior() {
  return config::Kind<Behavior>::of<Follow>("follow", "Gathers behind the wall where a visitor is");
}

}  // namespace throng::sim
