#include "sim/flock/roadmap.h"
#include "support/catch.h"
#include "support/played.h"
#include "support/runs.h"

namespace throng::sim {
namespace {

// A flock in a U that opens away from its goal.
constexpr const char* trap = R"(
step_rate: 30
populations:
  moths:
    type: flock
    count: 200
    speed: 1.4
    turn_rate: 260
    start: {type: disc, center: [0, 1.5, 0], radius: 1}
    behaviors:
      - {type: boids, separation: 5.5, alignment: 0.5, cohesion: 0.1, spacing: 0.3, range: 0.6}
      - {type: route, props: [back, arms], goal: [7, 1.5, 0], radius: 2.5}
      - {type: avoid, props: [back, arms], range: 0.4}
props:
  back: {shape: {size: [0.02, 20, 6]}, position: [2, 0, 0]}
  arms: {shape: {size: [5, 20, 0.02]}, position: [-0.5, 0, -3], copies: 2, step: [0, 0, 6]}
)";

float level_distance(Vec3 a, Vec3 b) { return glm::length((a - b) * Vec3(1, 0, 1)); }

float share_near(const std::vector<Agent>& agents, Vec3 goal, float radius) {
  const auto near = [&](const Agent& agent) { return level_distance(agent.pose.placement.position, goal) < radius; };
  return static_cast<float>(std::ranges::count_if(agents, near)) / static_cast<float>(agents.size());
}

// The least room between the line of any step and the shaft or base of a pillar, as those are drawn.
class PillarWatch {
 public:
  explicit PillarWatch(const job::Scene& scene) {
    for (const auto& [name, prop] : scene.world.props)
      if (prop.solid)
        for (const shape::Placement& place : prop.placed({{}}))
          pillars_.emplace_back(place.position, prop.fixture->build(0).mesh.bounds());
  }

  void watch(Vec3 from, Vec3 to) {
    const Vec3 level(1, 0, 1);
    for (const auto& [foot, box] : pillars_)
      if (std::min(from.y, to.y) < foot.y + box.high.y)
        least = std::min(least,
                         level_distance(nearest_on_segment(from * level, to * level, foot * level), foot) - box.high.x);
  }

  float least = infinity;

 private:
  std::vector<std::pair<Vec3, Box>> pillars_;
};

void check_butterflies(int goals) {
  std::vector<std::string> sets{"warm_up=0"};
  for (const char* name : {"monarchs", "morphos", "brimstones"})
    for (const char* weight : {"separation=5.5", "alignment=0.5", "cohesion=0.1"})
      sets.push_back(fmt::format("populations.{}.behaviors.boids.{}", name, weight));
  test::Played glade(test::shipped_take("butterflies", sets));
  PillarWatch pillars(glade.scene());
  std::vector<Vec3> before;
  float lowest = infinity;
  for (int goal = 0; goal < goals; ++goal) {
    std::vector<bool> arrived;
    glade.play_to(12.0 * (goal + 1), [&] {
      std::vector<Vec3> now;
      for (size_t population = 0; population < 3; ++population)
        for (const Agent& agent : glade.agents(population)) now.push_back(agent.pose.placement.position);
      arrived.resize(now.size());
      for (size_t index = 0; index < before.size(); ++index) {
        pillars.watch(before[index], now[index]);
        lowest = std::min(lowest, now[index].y);
        arrived[index] = arrived[index] || level_distance(now[index], glade.events("goal").back().position) < 3.5F;
      }
      before = now;
    });
    CAPTURE(goal);
    CHECK(20 * std::ranges::count(arrived, true) >= 19 * std::ssize(arrived));
  }
  CHECK(lowest > 0);
  CHECK(pillars.least > 0);
  CHECK(pillars.least < 0.3F);
  CHECK(std::ssize(glade.events("goal")) == 3L * goals);
  CHECK(glade.events("search").size() == glade.events("goal").size());
}

}  // namespace

TEST_CASE("butterflies that flock five times as hard reach each goal, and never cut through a pillar") {
  check_butterflies(3);
}

TEST_CASE("and so for ten minutes", "[.soak]") { check_butterflies(50); }

TEST_CASE("a roadmap's ways are of true length") {
  Roadmap map({-10, -10}, {10, 10}, 0.1F, [](Vec2 at) { return std::abs(at.x) < 0.1F && std::abs(at.y) < 4; });
  map.search({3, 0});
  CHECK(map.distance({-3, 0}) == Approx(10).epsilon(0.03));
  CHECK(map.distance({9, 2.5}) == Approx(6.5).epsilon(0.02));
  CHECK(glm::length(map.ahead({-3, 0.5}) - Vec2(0, 4)) < 0.3F);
  CHECK(map.ahead({9, 2.5}) == Vec2(3, 0));
}

TEST_CASE("a flock finds its way out of a U with thin walls, which seeking does not") {
  test::Played routed(test::take_of(trap));
  std::vector<Agent> before = routed.agents();
  int crossings = 0;
  routed.play_to(30, [&] {
    const std::vector<Agent> now = routed.agents();
    for (size_t index = 0; index < now.size(); ++index) {
      const Vec3 from = before[index].pose.placement.position;
      const Vec3 to = now[index].pose.placement.position;
      crossings += (from.x < 2) != (to.x < 2) && std::abs(to.z) < 2.9F ? 1 : 0;
    }
    before = now;
  });
  CHECK(crossings == 0);
  CHECK(share_near(routed.agents(), {7, 0, 0}, 2.5F) >= 0.95F);
  const job::Take seeking = test::take_of(
      trap, {"populations.moths.behaviors.1={type: seek, weight: 2, range: 99, shape: {center: [7, 1.5, 0]}}"});
  CHECK(share_near(test::agents_at(seeking, 30), {7, 0, 0}, 2.5F) < 0.5F);
}

TEST_CASE("a flock waits at the nearest place to a goal that is shut off, until a cue opens the way") {
  const std::vector<std::string> sets{"props.back.shape.size=[0.02, 20, 80]", "props.arms.present=0",
                                      "populations.moths.behaviors.route.radius=1.5",
                                      "cues=[{at: 15, do: set, key: props.back.present, value: 0}, {at: 30, do: goal, "
                                      "position: [-5, 1.5, 5]}, {at: 50, do: goal}]"};
  test::Played flock(test::take_of(trap, sets));
  flock.play_to(15);
  REQUIRE(flock.events("unreachable").size() == 1);
  CHECK(level_distance(flock.events("unreachable")[0].position, {1.6, 0, 0}) < 0.3F);
  CHECK(share_near(flock.agents(), {1.6, 0, 0}, 2.5F) >= 0.95F);
  flock.play_to(30);
  CHECK(share_near(flock.agents(), {7, 0, 0}, 2.5F) >= 0.95F);
  flock.play_to(50);
  CHECK(share_near(flock.agents(), {-5, 0, 5}, 2.5F) >= 0.95F);
  flock.play_to(75);
  CHECK(level_distance(flock.events("goal").at(2).position, {-5, 0, 5}) > 3);
  CHECK(share_near(flock.agents(), flock.events("goal").at(2).position, 2.5F) >= 0.95F);

  const test::Folder folder;
  folder.write("trap.yaml", trap);
  CHECK_THAT(test::done(folder, "simulate trap.yaml --seconds 1 --set props.back.shape.size=[1,20,80]").err,
             has_text("moths cannot reach its goal"));
}

TEST_CASE("a flock seeks a prop, and avoids one that a cue adds in its midst") {
  test::Played flock(
      test::take_of(trap, {"populations.moths.behaviors.1={type: seek, props: [back], weight: 3, range: 30}",
                           "props={back: {shape: {type: rock}, position: [6, 1, 0]}, arms: {shape: {size: [1, 1, 1]}, "
                           "position: [5.5, 1, 0.5], present: 0}}",
                           "cues=[{at: 10, do: set, key: props.arms.present, value: 1}]"}));
  flock.play_to(10.04);
  CHECK(share_near(flock.agents(), {6, 1, 0}, 2) > 0.95F);
  for (const Agent& agent : flock.agents())
    CHECK(largest(glm::abs(agent.pose.placement.position - Vec3(5.5, 1, 0.5))) > 0.4999F);
  CHECK_THROWS_WITH(test::take_of(trap, {"populations.moths.behaviors.avoid.props=[bakc]"}),
                    has_text("did you mean 'back'?"));
  CHECK_THROWS_WITH(test::take_of(trap, {"props.back.solid=false"}), has_text("the prop 'back' is not solid"));
}

}  // namespace throng::sim
