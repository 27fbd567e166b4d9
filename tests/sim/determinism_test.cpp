#include <hwy/targets.h>

#include "base/parallel.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace throng::sim {
namespace {

// The plain behaviors, a crush that the grid must sample, and cues.
const char* const everything = R"(
warm_up: 1
populations:
  herring:
    type: flock
    count: 9001
    start: {density: 900}
    behaviors:
      - {type: school, discipline: 0.5}
      - {type: centroid, slack: 0.5}
      - {type: avoid, shape: {center: [1, 0, 0], radius: 0.4}}
  sprat:
    type: flock
    count: 1203
    start: {type: ring}
    behaviors:
      - {type: boids}
      - {type: bounds, shape: {type: box, size: [3, 2, 3]}}
cues:
  - {at: 2, do: set, key: populations.herring.speed, value: 1.6, over: 3}
  - {at: 4, do: set, key: populations.sprat.count, value: 1500, over: 1}
)";

// After 600 steps. If a change moves this, it has changed the motion of every stored take: say so in the changelog.
constexpr uint64_t pinned = 0x6cbb653c2a895d4f;

// And all the rest, 900 steps into a frenzy.
constexpr uint64_t pinned_frenzy = 0x9b93abb256ecbb09;

// A procession with every cue, after 24 s.
constexpr uint64_t pinned_parade = 0x611c6c5603a9c856;

// The aquarium, 12 s after it is fed.
constexpr uint64_t pinned_tank = 0x1fe69739a0cbe2e6;

// Every answer to an audience, after 20 s.
constexpr uint64_t pinned_gallery = 0xe2791a578e7fde0e;

// Landing on moving bodies, after 12 s.
constexpr uint64_t pinned_riders = 0xbecd08a0daa5b732;

// A route that changes under the flock, after 16 s.
constexpr uint64_t pinned_glade = 0x0b39b9c7496dd678;

job::Take gallery() {
  return test::take_of(R"(
room: {size: [8, 3, 6]}
audience: {crowd: 3, touches: 1}
populations:
  fish:
    type: flock
    count: 900
    start: {type: belt, center: &middle [0, 1.5, 0], radii: &radii [5.5, 7], thickness: 2}
    guise: {body: {type: rock}}
    behaviors:
      - {type: orbit, center: *middle, radii: *radii, thickness: 2}
      - {type: follow, share: 0.3}
      - {type: change}
      - {type: multiply, when: near, reach: 4, most: 1100}
      - {type: merge, members: 60, hold: 4, reach: 6}
cues: [{at: 2, do: touch, position: [0, 1.5, -3]}]
)");
}

job::Take few_riders() {
  return test::shipped_take(
      "riders", {"warm_up=0", "populations.beetles.count=1201", "populations.beetles.behaviors.land.stay=3"});
}

job::Take glade() {
  return test::shipped_take("butterflies",
                            {"warm_up=0", "cues=[{at: 3, do: set, key: props.stumps.present, value: 0, over: 1}]"});
}

job::Take fed_tank() { return test::shipped_take("aquarium", {"warm_up=0", "cues=[{at: 2, do: feed}]"}); }

job::Take small_parade() {
  return test::shipped_take(
      "procession",
      {"warm_up=0", "step_rate=25", "populations.parade.belt.length=40", "populations.parade.flow.gap=0.6",
       "populations.parade.characters.ada.height=1",
       "cues=[{at: 1, do: lift}, {at: 5, do: spawn, name: ada, x: 0}, {at: 6, do: sibling}, {at: 7, do: group}]"});
}

job::Take small_frenzy() {
  return test::shipped_take("boil-up", {"warm_up=0", "populations.pilchard.count=1500", "populations.anchovy.count=601",
                                        "populations.mackerel.count=90", "populations.gannets.behaviors.dive.trigger=9",
                                        "cues=[{at: 1, do: lunge, who: whale}]"});
}

}  // namespace

TEST_CASE("the motion is the same on any number of threads", "[determinism]") {
  // The most come first, since LLVM's OpenMP leaks when a team grows.
  set_thread_count(GENERATE(5, 2, 1));
  CHECK(test::hash_at(test::take_of(everything), 9) == pinned);
  CHECK(test::hash_at(small_frenzy(), 30) == pinned_frenzy);
  CHECK(test::hash_at(small_parade(), 24) == pinned_parade);
  CHECK(test::hash_at(fed_tank(), 14) == pinned_tank);
  CHECK(test::hash_at(gallery(), 20) == pinned_gallery);
  CHECK(test::hash_at(few_riders(), 12) == pinned_riders);
  CHECK(test::hash_at(glade(), 16) == pinned_glade);
  set_thread_count(0);
}

TEST_CASE("the motion is the same on every instruction set that this CPU has", "[determinism]") {
  const job::Take take = test::take_of(everything);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    CAPTURE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    CHECK(test::hash_at(take, 9) == pinned);
    CHECK(test::hash_at(small_frenzy(), 30) == pinned_frenzy);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("the shipped scenes keep their motion", "[determinism]") {
  CHECK(test::hash_at(test::shipped_take("bait-ball", {"warm_up=0"}), 20) == 0x369d261a27d618aa);
  CHECK(test::hash_at(test::shipped_take("boil-up", {"warm_up=0"}), 10) == 0xfdbab8112d5dc087);
  CHECK(test::hash_at(test::shipped_take("procession"), 10) == 0x92956f5a60accf88);
  CHECK(test::hash_at(test::shipped_take("aquarium"), 30) == 0x40b4e43b03238d4f);
  CHECK(test::hash_at(test::shipped_take("asteroid-belt", {"warm_up=0"}), 10) == 0xbf1223bbff19f1ae);
  CHECK(test::hash_at(test::shipped_take("merging-school", {"warm_up=0"}), 10) == 0xd6ddfa74256cc0b1);
  CHECK(test::hash_at(test::shipped_take("riders", {"warm_up=0"}), 4) == 0x9720b36bd1275759);
  CHECK(test::hash_at(test::shipped_take("butterflies"), 20) == 0x42036b601c5b9988);
  CHECK(test::hash_at(test::shipped_take("couzin"), 60) == 0x827f73a8c42ddf6d);
}

TEST_CASE("a saved world carries on bit for bit, even from the middle of a cue", "[determinism]") {
  const job::Take take = test::take_of(everything);
  job::Player first(take);
  first.advance_to(4.5);
  const std::string state = first.world().save();
  job::Player second(take);
  second.load(state);
  second.advance_to(9);
  CHECK(second.world().hash() == pinned);
  CHECK_THROWS_AS(second.load(state.substr(0, state.size() - 1)), InputError);
  const job::Take other = test::shipped_take("couzin");
  CHECK_THROWS_AS(job::Player(other).load(state), InputError);
}

TEST_CASE("every kind of population and behavior carries on bit for bit too, from any moment", "[determinism]") {
  const auto check = [](const job::Take& take, double seconds, uint64_t expected) {
    std::string state = job::Player(take).world().save();
    for (int part = 1; part <= 20; ++part) {
      job::Player player(take);
      player.load(state);
      player.advance_to(seconds * part / 20);
      state = player.world().save();
    }
    CHECK(hash_bytes(state) == expected);
  };
  check(small_frenzy(), 30, pinned_frenzy);
  check(small_parade(), 24, pinned_parade);
  check(fed_tank(), 14, pinned_tank);
  check(gallery(), 20, pinned_gallery);
  check(few_riders(), 12, pinned_riders);
  check(glade(), 16, pinned_glade);
}

TEST_CASE("notes on the look leave the motion alone, and a new seed does not") {
  const auto hash_with = [](const std::vector<std::string>& sets) {
    return test::hash_at(test::take_of(everything, sets), 0);
  };
  const uint64_t plain = hash_with({});
  CHECK(hash_with({"fps=24", "layout=cylinder-270", "camera.position=[1,2,3]", "environment.water.glow=2",
                   "grade.exposure=1", "populations.herring.material.type=matte",
                   "populations.herring.body.markings.spots=0"}) == plain);
  CHECK(hash_with({"seed=2"}) != plain);
}

TEST_CASE("a cue never changes what came before it") {
  const job::Take with = test::take_of(everything);
  const job::Take without = test::take_of(everything, {"cues=[]"});
  CHECK(test::hash_at(with, 2) == test::hash_at(without, 2));
  CHECK(test::hash_at(with, 2.1) != test::hash_at(without, 2.1));
}

TEST_CASE("a population that nobody reacts to leaves the others as they were") {
  const std::string fish = "fish: {type: flock, behaviors: [{type: school}]}";
  const job::Take both = test::take_of("populations: {birds: {type: flock}, " + fish + "}");
  const std::vector<Agent> alone = test::agents_at(test::take_of("populations: {" + fish + "}"), 1);
  const std::vector<Agent> in_company = job::Player(both).agents_at(1).at(1);
  for (size_t index = 0; index < alone.size(); ++index) CHECK(alone[index].pose == in_company[index].pose);
}

TEST_CASE("the simulation calls none of the C library's inexact functions", "[determinism]") {
  const test::Ran symbols = test::Folder().run({"nm", "--undefined-only", THRONG_SIM_LIBRARY});
  REQUIRE_THAT(symbols.out, has_text("flock.cpp"));
  for (const std::string name : {"sin", "cos", "sincos", "tan", "asin", "acos", "atan", "atan2", "exp", "exp2", "log",
                                 "log2", "pow", "cbrt", "hypot", "fma"}) {
    CHECK_THAT(symbols.out, !has_text(" " + name + "\n"));
    CHECK_THAT(symbols.out, !has_text(" " + name + "f\n"));
  }
}

}  // namespace throng::sim
