#include "shape/figurine.h"
#include "sim/flock/anchor.h"
#include "sim/flock/behavior.h"

namespace throng::sim {
namespace {

using shape::Figurine;

// Each agent has a place that follows from its id. It swims there, and then holds station as if in a current. Nothing
// is saved, and outside its time it does nothing at all, so the take before it is the same as without it.
struct Form final : Behavior {
  std::optional<Path> image;
  std::optional<Path> model;
  double at = 0;
  float gather = 4;
  float hold = 6;
  float release = 1.5F;
  Anchor anchor;
  Vec3 position{0};
  Vec3 rotation{0};
  float size = 5;
  float depth = 0.04F;
  float share = 1;
  float life = 1;

  struct Places final : Memory {
    Figurine figurine;
  };
  struct Moment {
    const Figurine* figurine;
    shape::Placement placement;
    // From 0 to 1: how far it has taken over.
    float strength;
    float seconds_left;
  };
  struct Station {
    Vec3 point;
    Vec3 heading;
    // From 0 on its way there to 1 once it has arrived.
    float grip;
  };

  void describe(config::Table& table) override {
    table.add("image", image, "A logo: its opaque part is formed, facing +Z");
    table.add("model", model, "Or a model, whose surface is formed");
    table.add("at", at, "When they begin to gather, counted from frame 0").range(-86400, 1e7).unit("s");
    table.add("gather", gather, "Time that they take over it").range(0.1, 1e4).unit("s");
    table.add("hold", hold, "Time for which they then keep the shape").range(0, 1e7).unit("s");
    table.add("release", release, "Time over which they let go").range(0.1, 1e4).unit("s");
    table.position("position", position, "Of its middle").cueable();
    anchor.describe(table);
    table.add("rotation", rotation, "Turns it: yaw, pitch and roll").range(-36000, 36000).unit("degrees").cueable();
    table.add("size", size, "Of its longest side").range(0.001, 1e5).unit("m").cueable();
    table.add("depth", depth, "A logo's thickness, as a share of its size").range(0, 1).cueable();
    table.add("share", share, "Of the flock, that takes part").range(0, 1);
    table.add("life", life, "How much each weaves about its place").range(0, 5).cueable();
    table.one_of("image", "model");
  }

  void declare(Needs& needs) const override { anchor.declare(needs); }

  std::unique_ptr<Memory> remember() const override {
    auto places = std::make_unique<Places>();
    places->figurine = image ? Figurine::of_image(*image) : Figurine::of_model(model.value());
    return places;
  }

  std::any recall(const FlockView& flock, Memory& memory, Deeds& /*deeds*/) const override {
    const auto since = static_cast<float>(flock.time - at);
    if (since <= 0 || since >= gather + hold + release || flock.agents.count == 0) return {};
    Figurine& figurine = dynamic_cast<Places&>(memory).figurine;
    figurine.prepare(1 + *std::max_element(flock.agents.id.data(), flock.agents.id.data() + flock.agents.count));
    return Moment{&figurine,
                  {anchor.origin(flock.company) + position, shape::rotation_from_angles(rotation), size},
                  smoothstep(0, 0.2F * gather, since) * smoothstep(release, 0, since - gather - hold),
                  gather - since};
  }

  Station station(const FlockView& flock, const Moment& moment, size_t agent) const {
    const Figurine::Place& place = moment.figurine->place(flock.agents.id[agent]);
    // A wave runs through them all, and each adds its own.
    const Vec2 wave = exact::circle(1.7 * flock.time - 9 * place.point.x - 4 * place.point.y);
    const Vec2 own =
        exact::circle((1.6 + 0.6 * flock.agents.pace[agent]) * flock.time + 40 * flock.agents.build[agent]);
    const Vec3 along = moment.placement.rotation * place.along;
    const Vec3 up = moment.placement.rotation * world_up;
    const Vec3 across = glm::cross(along, up);
    const Vec3 point = moment.placement.apply(place.point * Vec3(1, 1, image ? depth : 1)) +
                       (along * own.x + up * wave.y + across * own.y) * (0.15F * life * flock.length);
    const float reach = flock.length + 0.4F * flock.speed;
    return {point, along + (up * (0.15F * wave.x) + across * (0.2F * own.x + 0.25F * wave.y)) * life,
            smoothstep(2 * reach, 0.6F * reach, glm::length(point - flock.agents.position[agent]))};
  }

  // Calls visit(agent, station) on those that take part.
  template <typename Visit>
  void for_each_member(const FlockView& flock, const Moment* moment, const Steering& run, const Visit& visit) const {
    for (size_t agent = run.begin; agent < run.end && moment != nullptr; ++agent)
      if ((share == 1 || flock.trait("form", agent) < share) && !flock.agents.seated(agent))
        visit(agent, station(flock, *moment, agent));
  }

  void steer(const FlockView& /*flock*/, const std::any& /*survey*/, Steering& /*steering*/) const override {}

  void overrule(const FlockView& flock, const std::any& survey, Steering& steering) const override {
    const auto* moment = std::any_cast<Moment>(&survey);
    for_each_member(flock, moment, steering, [&](size_t agent, const Station& station) {
      const Vec3 way = station.point - flock.agents.position[agent];
      const float needed = glm::length(way) / std::max(moment->seconds_left - 0.5F, 0.7F);
      const float effort = glm::mix(std::clamp(needed / (flock.speed + 1e-3F), 0.8F, 8.0F), 0.5F, station.grip);
      steering.overrule(agent, glm::mix(normalize_or(way, station.heading), station.heading, station.grip),
                        moment->strength);
      steering.pace(agent, glm::mix(steering.effort_of(agent), effort, moment->strength),
                    glm::mix(steering.agility_of(agent), 2 + 2 * effort, moment->strength));
    });
  }

  void follow_up(const FlockView& flock, const std::any& survey, Steering& steering, Agents& moved) const override {
    const auto* moment = std::any_cast<Moment>(&survey);
    for_each_member(flock, moment, steering, [&](size_t agent, const Station& station) {
      const Vec3 held = glm::mix(flock.agents.position[agent], station.point, std::min(1.0F, 3 * flock.seconds));
      moved.position.set(agent, glm::mix(moved.position[agent], held, station.grip * square(moment->strength)));
    });
  }
};

}  // namespace

config::Kind<Behavior> form_behavior() {
  return config::Kind<Behavior>::of<Form>("form", "Gathers into a logo or a model, holds it alive, and lets go");
}

}  // namespace throng::sim
