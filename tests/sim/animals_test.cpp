#include <numeric>
#include <set>

#include "support/catch.h"
#include "support/frenzy.h"

namespace throng::sim {
namespace {

using test::agents_of;
using test::frenzy;

float degrees_between(shape::Quat a, shape::Quat b) {
  const shape::Quat turn = glm::conjugate(a) * b;
  return 2 * std::atan2(glm::length(Vec3(turn.x, turn.y, turn.z)), std::abs(turn.w)) * 180 / pi;
}

struct Dives {
  int finished = 0;
  float deepest = 0;
  float fastest_float = 0;
};

Dives watch_gannets(const job::Take& take, double seconds) {
  const std::array order{Mode::cruise, Mode::plunge, Mode::swim, Mode::rise, Mode::rest, Mode::take_off, Mode::cruise};
  job::Player player(take);
  std::vector<Agent> before = agents_of(player, "gannets");
  Dives dives;
  player.advance_to(seconds, [&](double /*share*/) {
    const std::vector<Agent> now = agents_of(player, "gannets");
    for (size_t bird = 0; bird < now.size(); ++bird) {
      const Mode was = before[bird].mode;
      if (now[bird].mode != was) REQUIRE(now[bird].mode == *(std::ranges::find(order, was) + 1));
      dives.finished += was == Mode::take_off && now[bird].mode == Mode::cruise ? 1 : 0;
      const std::vector<Vec3> spine = test::spine_points(take, "gannets", now[bird]);
      dives.deepest = std::max({dives.deepest, -spine.front().y, -spine.back().y});
      if (was == Mode::rest)
        dives.fastest_float = std::max(dives.fastest_float, 30 * degrees_between(before[bird].pose.placement.rotation,
                                                                                 now[bird].pose.placement.rotation));
    }
    before = now;
  });
  return dives;
}

// The least gap between two trunks, each taken as a ball on every joint that tapers toward both ends.
float least_gap(const job::Take& take, const job::Player& player) {
  struct Trunk {
    std::vector<Vec3> points;
    float girth;
  };
  std::vector<Trunk> trunks;
  for (const std::string name : {"kingfish", "sharks", "dolphins", "gannets", "whale"}) {
    const shape::Spine spine = take.scene().world.named(name, {}).body->spine();
    for (const Agent& agent : agents_of(player, name))
      trunks.push_back(
          {test::spine_points(take, name, agent), spine.girth * spine.length * agent.pose.placement.scale});
  }
  const auto taper = [](size_t joint) { return std::sin(pi * static_cast<float>(joint) / (shape::spine_joints - 1)); };
  float least = infinity;
  for (size_t one = 0; one < trunks.size(); ++one) {
    for (size_t other = 0; other < one; ++other) {
      const Trunk& a = trunks[one];
      const Trunk& b = trunks[other];
      if (glm::length(a.points[10] - b.points[10]) > 8 * (a.girth + b.girth)) continue;
      for (size_t pair = 0; pair < a.points.size() * b.points.size(); ++pair) {
        const size_t i = pair / b.points.size();
        const size_t j = pair % b.points.size();
        least = std::min(least, glm::length(a.points[i] - b.points[j]) - a.girth * taper(i) - b.girth * taper(j));
      }
    }
  }
  return least;
}

float closest_pass(int seed, double seconds, const std::vector<std::string>& sets = {}) {
  std::vector<std::string> all{"populations.pilchard.count=1500"};
  all.insert(all.end(), sets.begin(), sets.end());
  const job::Take take = frenzy(test::all_predators, seed, false, all);
  job::Player player(take);
  float least = infinity;
  player.advance_to(seconds, [&](double /*share*/) { least = std::min(least, least_gap(take, player)); });
  return least;
}

// Each keeps to the X axis, and is drawn along it past the other.
const char* const two_dolphins = R"(
step_rate: 30
populations:
  east: &dolphin
    {type: flock, count: 1, body: {type: dolphin}, speed: 3, speed_spread: 0, size_spread: 0, error: 0, turn_rate: 60,
     start: {center: [-40, 0, 0], radius: 0},
     behaviors: [{type: bounds, shape: {center: [200, 0, 0]}, weight: 0.005}, &axis {type: bounds, shape: {type: box, size: [500, 0, 0]}, weight: 0.3}, {type: give_way}]}
  west:
    {<<: *dolphin, start: {center: [40, 0, 0], radius: 0}, behaviors: [{type: bounds, shape: {center: [-200, 0, 0]}, weight: 0.005}, *axis, {type: give_way}]}
)";

}  // namespace

TEST_CASE("gannets go through their states in order, and float calmly") {
  const Dives dives = watch_gannets(
      frenzy({"dolphins", "gannets", "whale"}, GENERATE(1, 2, 3), false, {"populations.pilchard.count=1500"}), 120);
  CHECK(dives.finished > 15);
  CHECK(dives.deepest < 12);
  CHECK(dives.fastest_float < 30);
  CHECK(dives.fastest_float > 5);
}

TEST_CASE("a gannet follows a deep school down by its wings, but never below 22 m") {
  const Dives dives = watch_gannets(
      frenzy({"gannets"}, GENERATE(1, 2, 3), false,
             {"populations.pilchard.count=300", "populations.pilchard.start.center=[0,-40,0]",
              "populations.pilchard.behaviors.depth.usual=40", "populations.gannets.behaviors.dive.trigger=100",
              "populations.gannets.behaviors.dive.momentum=11"}),
      100);
  CHECK(dives.finished > 15);
  CHECK(dives.deepest > 19);
  CHECK(dives.deepest <= 22);
}

TEST_CASE("in a hard turn a dolphin's tail follows its head, and it banks") {
  const job::Take take = test::take_of(R"(
step_rate: 30
populations:
  dolphins: {type: flock, count: 1, body: {type: dolphin}, speed: 4, size_spread: 0, turn_rate: 150, bank: 0.9, level: 0,
             behaviors: [{type: bounds, shape: {type: box, size: [5, 0, 2]}, weight: 5}]})",
                                       {fmt::format("seed={}", GENERATE(1, 2, 3, 4))});
  constexpr float length = 2.2F;
  job::Player player(take);
  std::vector<Vec3> path;
  float worst = 0;
  float worst_if_rigid = 0;
  float inward_lean = 0;
  // Between steps too.
  for (int frame = 1; frame < 1500; ++frame) {
    const Agent dolphin = player.agents_at(frame / 75.0)[0][0];
    const std::vector<Vec3> spine = test::spine_points(take, "dolphins", dolphin);
    path.push_back(spine.front());
    if (frame < 100) continue;
    const auto off_path = [&](Vec3 point) {
      float least = infinity;
      for (size_t link = path.size() - 80; link < path.size(); ++link)
        least = std::min(least, glm::length(nearest_on_segment(path[link - 1], path[link], point) - point));
      return least / length;
    };
    worst = std::max(worst, off_path(spine.back()));
    worst_if_rigid = std::max(worst_if_rigid, off_path(spine[0] + glm::normalize(spine[1] - spine[0]) * length));
    const Vec3 inward = spine[0] + spine[20] - 2.0F * spine[10];
    inward_lean += glm::dot(dolphin.pose.placement.rotation * world_up, Vec3(inward.x, 0, inward.z)) / 1400;
  }
  CHECK(worst < 0.15F);
  CHECK(worst_if_rigid > 0.3F);
  CHECK(inward_lean > 0.05F);
}

TEST_CASE("large animals never overlap, though without give_way they would") {
  CHECK(closest_pass(1, 100) > 0);
  CHECK(closest_pass(1, 100, {"populations.dolphins.behaviors.give_way={type: centroid, weight: 0}"}) < 0);
}

TEST_CASE("nor do they in ten minutes, on several seeds", "[.soak]") {
  CHECK(closest_pass(GENERATE(2, 3, 4), 600) > 0);
}

TEST_CASE("two that meet head on turn early, and are never pushed apart") {
  const job::Take take = test::take_of(two_dolphins);
  job::Player player(take);
  Vec3 before = player.world().populations()[0].value->figures()[0].chain[0];
  float nearest = infinity;
  player.advance_to(22, [&](double /*share*/) {
    const Figure east = player.world().populations()[0].value->figures()[0];
    CHECK(glm::length(east.chain[0] - std::exchange(before, east.chain[0])) == Approx(0.1).margin(0.004));
    nearest =
        std::min(nearest, glm::length(east.chain[1] - player.world().populations()[1].value->figures()[0].chain[1]));
  });
  CHECK(before.x > 5);
  CHECK(nearest > 0.6F);
  CHECK(nearest < 3);
}

TEST_CASE("dolphins come in under the ball blowing bubbles, and surface to breathe") {
  const job::Take take = frenzy({"dolphins"}, 2, false, {"populations.pilchard.count=1500"});
  job::Player player(take);
  std::set<uint32_t> breathed;
  std::vector<float> blown_at;
  player.advance_to(100, [&](double /*share*/) {
    for (const Event& event : player.world().events()) {
      if (event.kind == "bubbles")
        blown_at.push_back(event.position.y - player.world().company().named("pilchard").center.y);
      if (event.kind != "breath") continue;
      CHECK(event.position.y > -0.4F);
      breathed.insert(event.id);
    }
  });
  CHECK(breathed.size() == agents_of(player, "dolphins").size());
  CHECK(blown_at.size() > 15);
  CHECK(std::accumulate(blown_at.begin(), blown_at.end(), 0.0) / static_cast<double>(blown_at.size()) < -1);
}

}  // namespace throng::sim
