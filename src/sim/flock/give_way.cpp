#include "sim/flock/behavior.h"

namespace throng::sim {
namespace {

struct GiveWay final : Behavior {
  float foresight = 2;
  float margin = 0.4F;
  float weight = 4;

  void describe(config::Table& table) override {
    table.add("foresight", foresight, "How far ahead it looks").range(0.05, 60).unit("s").cueable();
    table.add("margin", margin, "Room that it tries to leave").range(0, 100).unit("m").cueable();
    table.add("weight", weight, "Push aside, for one who is about to collide").range(0, 100).cueable();
  }

  void declare(Needs& needs) const override { needs.solid = true; }

  // Away from where the other will be when they are closest, if both hold their course.
  Vec3 dodge(const Figure& own, const Figure& other) const {
    const Vec3 closing = other.velocity - own.velocity;
    const float clearance = 1.6F * (own.radius + other.radius) + margin;
    if (length_squared(other.chain[1] - own.chain[0]) >
        square(glm::length(closing) * foresight + other.length + clearance))
      return Vec3(0);
    Vec3 wish(0);
    for (size_t link = 1; link < other.chain.size(); ++link) {
      const Vec3 offset = nearest_on_segment(other.chain[link - 1], other.chain[link], own.chain[0]) - own.chain[0];
      const float wait = std::clamp(-glm::dot(offset, closing) / (length_squared(closing) + 1e-6F), 0.0F, foresight);
      const Vec3 miss = offset + closing * wait;
      wish -= normalize_or(miss, world_up) * (saturate(1 - glm::length(miss) / clearance) * (1 - wait / foresight));
    }
    return wish * (2 * square(other.length) / (square(own.length) + square(other.length)));
  }

  void steer(const FlockView& flock, const std::any& /*survey*/, Steering& steering) const override {
    const std::vector<Figure>& ours = flock.self.figures;
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      const auto own = std::ranges::find(ours, flock.agents.id[agent], &Figure::id);
      // One who has only just arrived.
      if (own == ours.end()) continue;
      for (const Presence& others : flock.company.all)
        for (const Figure& other : others.solid ? std::span(others.figures) : std::span<const Figure>())
          if (&other != &*own) steering.add(agent, dodge(*own, other) * weight);
    }
  }
};

}  // namespace

config::Kind<Behavior> give_way_behavior() {
  return config::Kind<Behavior>::of<GiveWay>(
      "give_way",
      "Steers early round all who have this behavior too, and never overlaps them; the smaller yields more");
}

}  // namespace throng::sim
