#include <numeric>

#include "support/frenzy.h"

#include <map>

#include "sim/flock/plan.h"
#include "support/catch.h"

namespace throng::sim {
namespace {

using test::agents_of;
using test::frenzy;
using test::resident_pages;

const Presence& ball_of(const job::Player& player) { return player.world().company().named("pilchard"); }

// Once a second.
std::vector<double> depths(const job::Take& take, int seconds) {
  job::Player player(take);
  std::vector<double> all;
  for (int second = 0; second < seconds; ++second) {
    player.advance_to(second);
    all.push_back(-ball_of(player).center.y);
  }
  return all;
}

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

// The times that it has risen by a metre and then fallen by one.
int swings(const std::vector<double>& values) {
  int turns = 0;
  double extreme = values[0];
  for (const double depth : values) {
    const double sense = turns % 2 == 0 ? 1 : -1;
    if (sense * depth > sense * extreme) extreme = depth;
    if (sense * (extreme - depth) < 1) continue;
    ++turns;
    extreme = depth;
  }
  return turns / 2;
}

void check_tug_of_war(int seed, bool whole) {
  const double alone = mean_of(depths(frenzy({}, seed, whole), 40));
  const double driven = mean_of(depths(frenzy({"dolphins"}, seed, whole), 150));
  const std::vector<double> both = depths(frenzy({"dolphins", "gannets"}, seed, whole), 150);
  CAPTURE(seed, alone, driven, mean_of(both), swings(both));
  CHECK(driven < alone - 1);
  CHECK(mean_of(both) > driven + 0.3);
  CHECK(swings(both) >= 3);
}

// In the cubic metres that the school occupies.
double density_of(const std::vector<Agent>& fish) {
  std::map<std::array<int, 3>, int> cells;
  for (const Agent& one : fish) {
    const Vec3 at = glm::floor(one.pose.placement.position);
    ++cells[{static_cast<int>(at.x), static_cast<int>(at.y), static_cast<int>(at.z)}];
  }
  std::erase_if(cells, [](const auto& cell) { return cell.second < 5; });
  double sum = 0;
  for (const auto& cell : cells) sum += cell.second;
  return sum / static_cast<double>(cells.size());
}

// The bait within half a metre of a dolphin's or shark's chest while that is in the wall of the ring, as a share of
// what the school's density would put there.
double crowding_round_predators(int seed, bool whole, const std::vector<std::string>& sets) {
  constexpr float reach = 0.5F;
  const job::Take take = frenzy({"dolphins", "sharks"}, seed, whole, sets);
  job::Player player(take);
  double found = 0;
  double expected = 0;
  for (int moment = 0; moment < 450; ++moment) {
    player.advance_to(moment / 5.0);
    const Presence& ball = ball_of(player);
    for (const std::string name : {"dolphins", "sharks"}) {
      for (const Agent& predator : agents_of(player, name)) {
        const Vec3 chest = test::spine_points(take, name, predator)[5];
        const Vec3 offset = chest - ball.center;
        if (std::abs(offset.y) > 1 || std::abs(std::hypot(offset.x, offset.z) / ball.radius - 0.9F) > 0.2F) continue;
        const std::vector<Agent> fish = agents_of(player, "pilchard");
        for (const Agent& one : fish) found += glm::length(one.pose.placement.position - chest) < reach ? 1 : 0;
        expected += density_of(fish) * 4 / 3 * pi * reach * reach * reach;
      }
    }
  }
  REQUIRE(expected > 100);
  return found / expected;
}

void check_gap(int seed, bool whole) {
  const double fleeing = crowding_round_predators(seed, whole, {});
  const double heedless = crowding_round_predators(seed, whole, {"populations.pilchard.behaviors.flee.from=[]"});
  CAPTURE(seed);
  CHECK(fleeing < 0.25);
  CHECK(heedless > 0.6);
}

void check_lunge(int seed, bool whole) {
  const job::Take take =
      frenzy({"whale"}, seed, whole,
             {"populations.whale.behaviors.lunge.interval=0", "cues=[{at: 8, do: lunge, who: whale}]"});
  job::Player player(take);
  std::optional<double> lunged;
  uint32_t engulfed = 0;
  float widest = 0;
  shape::Gesture most;
  const auto watch = [&](double /*share*/) {
    for (const Event& event : player.world().events()) {
      if (event.kind == "lunge") lunged = event.time;
      engulfed += event.count;
    }
    const shape::Gesture gesture = agents_of(player, "whale")[0].pose.posture->gesture;
    most = {std::max(most.gape, gesture.gape), std::max(most.swell, gesture.swell)};
    if (lunged) widest = std::max(widest, ball_of(player).radius);
  };
  player.advance_to(8, watch);
  REQUIRE(!lunged);
  const float radius = ball_of(player).radius;
  const double density = density_of(agents_of(player, "pilchard"));
  for (int second = 9; second < 45 && !lunged; ++second) player.advance_to(second, watch);
  CAPTURE(seed, radius, widest);
  REQUIRE(lunged);
  player.advance_to(*lunged + 20, watch);
  CHECK(most.gape > 0.9F);
  CHECK(most.swell > 0.8F);
  CHECK(engulfed > 30);
  CHECK(agents_of(player, "whale")[0].pose.posture->gesture.gape < 0.01F);

  std::vector<Agent> fish = agents_of(player, "pilchard");
  const auto all = static_cast<double>(fish.size());
  std::erase_if(fish, [&](const Agent& one) {
    return glm::length(one.pose.placement.position - ball_of(player).center) > 1.6F * radius;
  });
  CHECK(widest > 1.05F * radius);
  CHECK(ball_of(player).radius == Approx(radius).epsilon(0.15));
  CHECK(static_cast<double>(fish.size()) > 0.95 * all);
  CHECK(density_of(fish) > 0.8 * density);
  CHECK(measure(fish).rotation > 0.5);
}

void check_all_is_in_view(const job::Player& player, const job::Take& take) {
  const Presence& ball = ball_of(player);
  REQUIRE(ball.radius < 6);
  REQUIRE(glm::length(ball.center) < 16);
  for (const auto& population : take.scene().world.populations) {
    const std::vector<Agent> agents = agents_of(player, population.name);
    size_t near = 0;
    for (const Agent& agent : agents) {
      const float distance = glm::length(agent.pose.placement.position - ball.center);
      REQUIRE(std::isfinite(distance + agent.pose.placement.rotation.w + agent.pose.stroke.phase + agent.velocity.y));
      REQUIRE(distance < 70);
      near += distance < 8 ? 1 : 0;
    }
    if (agents.size() > 100)
      REQUIRE(static_cast<double>(near) > 0.85 * dynamic_cast<const FlockPlan&>(*population.value).count);
  }
}

void check_long_run(int seconds, bool whole) {
  const job::Take take = frenzy(test::all_predators, 3, whole);
  job::Player player(take);
  // When each predator was last near the ball.
  std::map<std::pair<std::string, uint32_t>, int> seen;
  int64_t pages = 0;
  for (int second = 0; second <= seconds; ++second) {
    player.advance_to(second);
    CAPTURE(second);
    if (second % 10 == 0) check_all_is_in_view(player, take);
    if (second == seconds / 3) pages = resident_pages();
    for (const std::string& name : test::all_predators) {
      for (const Agent& agent : agents_of(player, name)) {
        int& last = seen[{name, agent.id}];
        if (glm::length(agent.pose.placement.position - ball_of(player).center) < (name == "whale" ? 25.0F : 15.0F))
          last = second;
        CAPTURE(name, agent.id);
        REQUIRE(second - last < 300);
      }
    }
  }
  CHECK(static_cast<double>(resident_pages()) < 1.05 * static_cast<double>(pages));
}

}  // namespace

TEST_CASE("dolphins drive the ball up and gannets drive it down, over and over") { check_tug_of_war(1, false); }
TEST_CASE("so they do the whole ball, on several seeds", "[.soak]") { check_tug_of_war(GENERATE(1, 2, 3), true); }

TEST_CASE("a frightened school leaves a gap round a predator, and a heedless one does not") { check_gap(1, false); }
TEST_CASE("so does the whole ball, on several seeds", "[.soak]") { check_gap(GENERATE(1, 2, 3), true); }

TEST_CASE("a whale lunges on its cue and engulfs fish, and the ball re-forms within 20 s") { check_lunge(1, false); }
TEST_CASE("the whole ball re-forms too, on several seeds", "[.soak]") { check_lunge(GENERATE(1, 2, 3), true); }

TEST_CASE("the frenzy keeps its ball and its animals") { check_long_run(120, false); }
TEST_CASE("it does so for half an hour, in flat memory", "[.soak]") { check_long_run(1800, true); }

}  // namespace throng::sim
