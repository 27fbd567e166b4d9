#include <set>

#include "sim/neighbor_grid.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace throng::sim {
namespace {

job::Take flock(const std::string& keys, const std::string& rest = "") {
  return test::take_of("populations: {fish: {type: flock, " + keys + "}}\n" + rest);
}

Vec3 position(const Agent& agent) { return agent.pose.placement.position; }
Vec3 heading(const Agent& agent) { return agent.pose.placement.rotation * Vec3(0, 0, 1); }

float mean_spacing(const std::vector<Agent>& agents) {
  float sum = 0;
  for (const Agent& agent : agents) {
    float nearest = infinity;
    for (const Agent& other : agents)
      if (other.id != agent.id) nearest = std::min(nearest, glm::length(position(other) - position(agent)));
    sum += nearest;
  }
  return sum / static_cast<float>(agents.size());
}

// The zonal model, written out plainly.
Vec3 zonal_wish(const std::vector<Agent>& agents, const Agent& self) {
  std::array<Vec3, 3> zones{};
  for (const Agent& other : agents) {
    const Vec3 offset = position(other) - position(self);
    const float distance = glm::length(offset);
    if (other.id == self.id || glm::dot(offset / distance, heading(self)) < std::cos(radians(135))) continue;
    if (distance < 0.1F) zones[0] -= offset / distance;
    if (distance < 0.3F) zones[1] += heading(other);
    if (distance >= 0.3F && distance < 0.5F) zones[2] += offset / distance;
  }
  return normalize_or(zones[0],
                      normalize_or(normalize_or(zones[1], Vec3(0)) + normalize_or(zones[2], Vec3(0)), heading(self)));
}

struct Cloud {
  std::array<std::vector<float>, 3> axes;
  NeighborGrid grid;

  Points points() const { return {axes[0].data(), axes[1].data(), axes[2].data(), axes[0].size()}; }
  void add(Vec3 point) {
    for (int axis = 0; axis < 3; ++axis) axes[axis].push_back(point[axis]);
  }
  void build(uint32_t turn) { grid.build(points(), extent_of(points()), 1, turn); }
};

}  // namespace

TEST_CASE("the grid finds every neighbor once, however far the flock is scattered") {
  const float scatter = GENERATE(0.0F, 30.0F, 50000.0F);
  Cloud cloud;
  for (uint64_t id = 0; id < 600; ++id)
    cloud.add((Key(id / 30).in_cube() - 0.5F) * scatter + 3.0F * Key(id).with(1).in_cube());
  cloud.build(0);
  REQUIRE(cloud.grid.shown_count() == 600);
  const auto at = [&](size_t sorted) { return cloud.points()[cloud.grid.order()[sorted]]; };
  for (size_t self = 0; self < 600; ++self) {
    std::multiset<size_t> found;
    std::multiset<size_t> expected;
    for (const NeighborGrid::Run& run : cloud.grid.runs_near(self, self))
      for (size_t other = run.begin; other < run.end; ++other)
        if (glm::length(at(other) - at(self)) < 1) found.insert(other);
    for (size_t other = 0; other < 600; ++other)
      if (glm::length(at(other) - at(self)) < 1) expected.insert(other);
    REQUIRE(found == expected);
  }
}

TEST_CASE("a crush shows only a sample of itself, and a different one each step") {
  Cloud cloud;
  for (int id = 0; id < 20000; ++id) cloud.add(Vec3(0));
  std::set<size_t> shown;
  for (uint32_t turn = 0; turn < 3; ++turn) {
    cloud.build(turn);
    CHECK(cloud.grid.shown_count() == 8);
    for (size_t sorted = 0; sorted < 20000; ++sorted)
      if (cloud.grid.shown_number(sorted) != NeighborGrid::hidden) shown.insert(sorted);
  }
  CHECK(shown.size() == 24);
}

TEST_CASE("the school kernel is the zonal model") {
  const job::Take take = flock(
      "count: 700, error: 0, level: 0, turn_rate: 36000, behaviors: [{type: school, repel: 0.1, align: 0.3, attract: "
      "0.5}]");
  const std::vector<Agent> before = test::agents_at(take, 0);
  const std::vector<Agent> after = test::agents_at(take, 1.0 / 60);
  for (size_t index = 0; index < before.size(); ++index)
    CHECK(glm::length(heading(after[index]) - zonal_wish(before, before[index])) < 1e-3F);
}

TEST_CASE("agents keep their speed, turn no faster than they may, and beat their tails by the distance swum") {
  const job::Take take =
      flock("count: 50, speed: 0.6, turn_rate: 90, body: {length: 0.3}, behaviors: [{type: centroid}]");
  const std::vector<Agent> before = test::agents_at(take, 1);
  const std::vector<Agent> after = test::agents_at(take, 1 + 1.0 / 60);
  float sharpest = 0;
  for (size_t index = 0; index < before.size(); ++index) {
    const float swum = glm::length(position(after[index]) - position(before[index]));
    CHECK(60 * swum == Approx(glm::length(after[index].velocity)).epsilon(1e-3));
    CHECK(60 * swum == Approx(0.6).epsilon(0.101));
    const float beats = fraction(after[index].pose.stroke.phase - before[index].pose.stroke.phase);
    CHECK(beats * 0.7F * 0.3F * after[index].pose.placement.scale == Approx(swum).epsilon(1e-3));
    sharpest = std::max(sharpest, glm::length(heading(after[index]) - heading(before[index])));
  }
  CHECK(60 * sharpest == Approx(radians(90)).epsilon(1e-3));
}

TEST_CASE("in a steady turn the spine takes the curve of the path, and the body leans into it") {
  const job::Take take = flock(
      "count: 20, error: 0, level: 1, speed_spread: 0, size_spread: 0, turn_rate: 90, body: {length: 0.2},"
      "start: {type: ring, density: 20, hole: 0.9}, behaviors: [{type: bounds, shape: {radius: 0}}]");
  int turning = 0;
  for (const Agent& agent : test::agents_at(take, 0.9)) {
    const float side = glm::dot(-position(agent), agent.pose.placement.rotation * Vec3(1, 0, 0)) > 0 ? 1 : -1;
    CHECK(agent.pose.stroke.bend * side == Approx(0.2F * radians(90)).epsilon(0.1));
    CHECK(glm::dot(agent.pose.placement.rotation * world_up, glm::cross(world_up, heading(agent))) * side > 0.1F);
    ++turning;
  }
  CHECK(turning == 20);
}

TEST_CASE("a frame between two steps lies between them") {
  const job::Take take = flock("count: 30, behaviors: [{type: school}]", "step_rate: 10");
  const std::vector<Agent> early = test::agents_at(take, 0.1);
  const std::vector<Agent> between = test::agents_at(take, 0.125);
  const std::vector<Agent> late = test::agents_at(take, 0.2);
  for (size_t index = 0; index < early.size(); ++index)
    CHECK(glm::length(position(between[index]) - glm::mix(position(early[index]), position(late[index]), 0.25F)) <
          1e-6F);
}

TEST_CASE("each of the boids' three rules does its own work") {
  const auto after = [](const std::string& weights) {
    return test::agents_at(
        flock("count: 200, speed: 0.3, turn_rate: 720, behaviors: [{type: boids, range: 1, " + weights + "}]"), 4);
  };
  const std::vector<Agent> cohesive = after("separation: 0, alignment: 0, cohesion: 1");
  const std::vector<Agent> aligned = after("separation: 0, alignment: 1, cohesion: 0");
  const std::vector<Agent> none = after("separation: 0, alignment: 0, cohesion: 0");
  CHECK(measure(none).polarization < 0.2);
  CHECK(measure(aligned).polarization > 0.9);
  CHECK(measure(cohesive).radius < 0.5 * measure(none).radius);
  CHECK(mean_spacing(after("separation: 2, alignment: 0, cohesion: 1")) > 2 * mean_spacing(cohesive));
}

TEST_CASE("bounds keep a flock near, and the centroid keeps it together") {
  CHECK(measure(test::agents_at(flock("count: 100"), 20)).radius > 8);
  CHECK(measure(test::agents_at(flock("count: 100, behaviors: [{type: centroid}]"), 20)).radius < 1.5);
  for (const Agent& agent : test::agents_at(
           flock("behaviors: [{type: bounds, shape: {type: box, center: [9, 0, 0], size: [4, 4, 4]}}]"), 20))
    CHECK(largest(glm::abs(position(agent) - Vec3(9, 0, 0))) < 3.2F);
}

TEST_CASE("agents turn early from an obstacle, and never end a step inside it") {
  const auto touches = [](const std::string& weight) {
    const job::Take take = flock(
        "count: 300, start: {radius: 4}, behaviors: [{type: school}, {type: centroid, weight: 0.2},"
        "{type: avoid, shape: {radius: 1}, range: 1.5, weight: " +
        weight + "}]");
    job::Player player(take);
    int count = 0;
    for (int step = 0; step < 400; ++step) {
      const std::vector<Agent> agents = player.agents_at(step / 60.0)[0];
      float nearest = infinity;
      for (const Agent& agent : agents) {
        nearest = std::min(nearest, glm::length(position(agent)));
        count += step > 150 && glm::length(position(agent)) < 1.001F ? 1 : 0;
      }
      REQUIRE(nearest > 0.9999F);
    }
    return count;
  };
  CHECK(touches("4") * 20 < touches("0"));
}

TEST_CASE("a cue changes the count, and no id is used twice") {
  const job::Take take = flock("count: 10, behaviors: [{type: school}]", R"(cues:
  - {at: 1, do: set, key: populations.fish.count, value: 4}
  - {at: 2, do: set, key: populations.fish.count, value: 6})");
  std::vector<uint32_t> ids;
  for (const Agent& agent : test::agents_at(take, 3)) ids.push_back(agent.id);
  CHECK(ids == std::vector<uint32_t>{0, 1, 2, 3, 10, 11});
}

TEST_CASE("no agents, one agent, and all at one point are ordinary cases") {
  const std::string keys =
      GENERATE("count: 0", "count: 1", "count: 3000, start: {radius: 0}", "speed: 0, turn_rate: 0");
  const Measures measures = measure(test::agents_at(
      flock(keys + ", behaviors: [{type: school}, {type: boids}, {type: centroid}, {type: bounds}]"), 1));
  CHECK(std::isfinite(measures.radius + measures.polarization + measures.rotation));
}

}  // namespace throng::sim
