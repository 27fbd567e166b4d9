#include "sim/flock/behavior.h"
#include "sim/flock/roadmap.h"

namespace throng::sim {
namespace {

Vec2 on_ground(Vec3 point) { return {point.x, point.z}; }

struct Journey final : Memory {
  // It is saved as its bytes.
  struct Plan {
    Vec3 goal{0};
    // The place nearest to it that the flock can reach.
    Vec2 end{0};
    uint32_t goals = 0;
    // Of all that the roadmap was made from.
    std::array<uint32_t, 2> obstacles{};
  };

  void save(ByteWriter& out) const override { out.put(plan); }
  void load(ByteReader& in) override {
    plan = in.get<Plan>();
    roadmap.reset();
    asked.reset();
  }
  void act(const Action& action) override {
    if (action.kind == "goal") asked = action;
  }

  Plan plan;
  std::optional<Action> asked;
  std::optional<Roadmap> roadmap;
};

struct Route final : Behavior {
  config::Place place;
  std::vector<std::string> props;
  Vec3 center{0, 1.5F, 0};
  Vec3 size{20, 2, 20};
  std::optional<Vec3> goal;
  float every = 0;
  float clearance = 0.3F;
  float radius = 2;
  float weight = 2;

  void describe(config::Table& table) override {
    table.note_place(place);
    table.add("props", props, "The obstacles; give `avoid` the same, to keep agents out of them");
    table.position("center", center, "The middle of the space that they fly in");
    table.add("size", size, "Its width, height and depth").range(0.01, 1e5).unit("m");
    table.add("goal", goal, "The first goal; the cue `goal` gives others")
        .range(-1e5, 1e5)
        .unit("m")
        .by_default("a random place");
    table.add("every", every, "Time after which it takes a new random goal; 0 is never")
        .range(0, 1e6)
        .unit("s")
        .cueable();
    table.add("clearance", clearance, "Room that the way leaves round obstacles").range(0.001, 1e4).unit("m");
    table.add("radius", radius, "Within this of the goal, they mill about").range(0.001, 1e5).unit("m").cueable();
    table.add("weight", weight, "Pull along the way").range(0, 100).cueable();
  }

  void declare(Needs& needs) const override {
    needs.use(props, place);
    needs.actions.emplace_back("goal");
  }

  std::unique_ptr<Memory> remember() const override { return std::make_unique<Journey>(); }

  Roadmap roadmap_of(const std::vector<const Scenery::Piece*>& pieces) const {
    constexpr float most_cells = 500;
    const float cell = std::max(0.6F * clearance, std::max(size.x, size.z) / most_cells);
    const float margin = std::max(clearance, 0.75F * cell);
    const int layers = std::clamp(static_cast<int>(size.y / (2 * margin)), 1, 6);
    return {on_ground(center - 0.5F * size), on_ground(center + 0.5F * size), cell, [&](Vec2 at) {
              return std::ranges::any_of(pieces, [&](const Scenery::Piece* piece) {
                for (int layer = 0; layer <= layers; ++layer) {
                  const Vec3 point(
                      at.x, center.y + size.y * (static_cast<float>(layer) / static_cast<float>(layers) - 0.5F), at.y);
                  if (const auto found = piece->nearest_or_out(point, margin); found && found->distance < margin)
                    return true;
                }
                return false;
              });
            }};
  }

  // Of a few open places, the furthest from the last goal.
  Vec3 random_goal(const std::vector<Vec2>& region, Key key, Vec3 last) const {
    Vec3 best = last;
    const Box inner{center - 0.5F * size + radius, center + 0.5F * size - radius};
    for (int trial = 0, found = 0; trial < 40 && found < 3 && !region.empty(); ++trial) {
      const Vec2 at = region[key.with(trial).bits() % region.size()];
      if (trial < 30 && (at.x < inner.low.x || at.x > inner.high.x || at.y < inner.low.z || at.y > inner.high.z))
        continue;
      ++found;
      if (glm::length(at - on_ground(last)) > glm::length(on_ground(best - last))) best = {at.x, center.y, at.y};
    }
    return best;
  }

  void replan(const FlockView& flock, Journey& journey, const std::optional<Action>& asked, Deeds& deeds) const {
    Journey::Plan& plan = journey.plan;
    const Roadmap& roadmap = journey.roadmap.value();
    std::vector<Vec2> points;
    for (size_t agent = 0; agent < flock.agents.count; agent += flock.agents.count / 512 + 1)
      points.push_back(on_ground(flock.agents.position[agent]));
    const std::vector<Vec2> region = roadmap.region_of(points);
    const bool was_reached = plan.end == on_ground(plan.goal);
    if (asked) {
      // Flocks that take their goals at the same moment take the same ones.
      plan.goal =
          asked->position
              ? *asked->position
              : random_goal(region, flock.company.key.with("goal").with(static_cast<uint64_t>(flock.step)), plan.goal);
      deeds.events.push_back({"goal", plan.goals++, plan.goal});
    }
    plan.end = on_ground(plan.goal);
    if (region.empty() || roadmap.among(region, plan.end)) return;
    const Vec2 wanted = plan.end;
    plan.end = *std::ranges::min_element(
        region, [&](Vec2 a, Vec2 b) { return glm::length(a - wanted) < glm::length(b - wanted); });
    if (asked || was_reached)
      deeds.events.push_back({"unreachable", plan.goals - 1, {plan.end.x, plan.goal.y, plan.end.y}});
  }

  std::any recall(const FlockView& flock, Memory& memory, Deeds& deeds) const override {
    auto& journey = dynamic_cast<Journey&>(memory);
    std::optional<Action> asked = std::exchange(journey.asked, std::nullopt);
    if (!asked && journey.plan.goals == 0) (asked = Action{})->position = goal;
    if (!asked && every > 0 && flock.step % std::max<int64_t>(1, std::llround(every / flock.seconds)) == 0)
      asked = Action{};
    const std::vector<const Scenery::Piece*> pieces = flock.company.scenery.named(props);
    ByteWriter placed;
    for (const Scenery::Piece* piece : pieces) placed.put(piece->placement);
    const auto obstacles = std::bit_cast<std::array<uint32_t, 2>>(hash_bytes(placed.take()));
    const bool moved = std::exchange(journey.plan.obstacles, obstacles) != obstacles;
    const bool stale = moved || !journey.roadmap;
    if (stale) journey.roadmap = roadmap_of(pieces);
    if (moved || asked) {
      replan(flock, journey, asked, deeds);
      deeds.events.push_back({"search", journey.plan.goals - 1, journey.plan.goal});
    }
    if (stale || asked) journey.roadmap.value().search(journey.plan.end);
    return static_cast<const Journey*>(&journey);
  }

  void steer(const FlockView& flock, const std::any& survey, Steering& steering) const override {
    const Roadmap& roadmap = std::any_cast<const Journey*>(survey)->roadmap.value();
    const Key heights = flock.key.with("height");
    for (size_t agent = steering.begin; agent < steering.end; ++agent) {
      const Vec3 position = flock.agents.position[agent];
      const Vec2 way = roadmap.ahead(on_ground(position)) - on_ground(position);
      const float far = smoothstep(0.4F * radius, radius, roadmap.distance(on_ground(position)));
      // Each has a height of its own, and is turned back hard beyond the space's top and bottom.
      const float above = (position.y - center.y) / size.y;
      const float climb = 0.8F * (heights.with(flock.agents.id[agent]).between(-0.4F, 0.4F) - above) -
                          8 * (above - std::clamp(above, -0.45F, 0.45F));
      steering.add(agent, (normalize_or(Vec3(way.x, 0, way.y), Vec3(0)) * far + world_up * climb) * weight);
    }
  }
};

}  // namespace

config::Kind<Behavior> route_behavior() {
  return config::Kind<Behavior>::of<Route>("route", "Takes the shortest way round props to a goal");
}

}  // namespace throng::sim
