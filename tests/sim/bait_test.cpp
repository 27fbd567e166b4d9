#include "sim/contacts.h"
#include "support/catch.h"
#include "support/frenzy.h"

namespace throng::sim {
namespace {

using test::agents_of;

// A wide, slow shoal, with a shark that holds still at its middle.
const char* const ambush = R"(
step_rate: 30
populations:
  fish: {type: flock, count: 6000, speed: 0.01, speed_spread: 0, start: {radius: 3}, acceleration: 100, behaviors: [{type: flee, from: shark, range: 0.3, contagion: 0.93}]}
  shark: {type: flock, count: 1, body: {type: shark, length: 1}, speed: 0, start: {radius: 0}}
)";

// The furthest from the shark of those who are bolting.
float reach_of_alarm(const job::Take& take, double time) {
  float reach = 0;
  for (const Agent& fish : test::agents_at(take, time))
    if (glm::length(fish.velocity) > 0.013F) reach = std::max(reach, glm::length(fish.pose.placement.position));
  return reach;
}

// How well each anchovy's heading agrees with that of the nearest pilchard.
float company_kept(const std::vector<std::string>& sets) {
  const job::Take take = test::take_of(R"(
populations:
  pilchard: &fish {type: flock, count: 700, mingles: [pilchard, anchovy], behaviors: [{type: school, discipline: 0.5}, {type: bounds, shape: {radius: 1}}]}
  anchovy: {<<: *fish, count: 300})",
                                       sets);
  const std::vector<std::vector<Agent>> all = job::Player(take).agents_at(8);
  float sum = 0;
  for (const Agent& anchovy : all[1]) {
    const auto apart = [&](const Agent& other) {
      return glm::length(other.pose.placement.position - anchovy.pose.placement.position);
    };
    const Agent& nearest =
        *std::ranges::min_element(all[0], [&](const Agent& a, const Agent& b) { return apart(a) < apart(b); });
    sum += glm::dot(glm::normalize(nearest.velocity), glm::normalize(anchovy.velocity));
  }
  return sum / static_cast<float>(all[1].size());
}

}  // namespace

TEST_CASE("a burst of speed spreads from fish to fish") {
  const job::Take take = test::take_of(ambush);
  CHECK(reach_of_alarm(take, 0.034) < 1.6F);
  CHECK(reach_of_alarm(take, 0.6) > 2.5F);
  CHECK(reach_of_alarm(test::take_of(ambush, {"populations.fish.behaviors.flee.contagion=0"}), 0.6) < 1.1F);
}

TEST_CASE("flocks that mingle swim as one school") {
  CHECK(company_kept({}) > 0.65F);
  CHECK(company_kept({"populations.pilchard.mingles=[]", "populations.anchovy.mingles=[]"}) < 0.5F);
}

TEST_CASE("the caught are gone for good, and newcomers swim in from far away") {
  const job::Take take =
      test::frenzy({"kahawai"}, 1, false,
                   {"populations.pilchard.count=2000", "populations.pilchard.behaviors.flee.from=[]",
                    "cues=[{at: 40, do: set, key: populations.kahawai.behaviors.hunt.reach, value: 0}]"});
  job::Player player(take);
  uint32_t caught = 0;
  uint32_t newest = 1999;
  player.advance_to(110, [&](double /*share*/) {
    for (const Event& event : player.world().events()) caught += event.count;
    for (std::optional<Agent> fish; (fish = player.world().populations()[0].value->member(newest + 1)); ++newest)
      REQUIRE(glm::length(fish->pose.placement.position) > 40);
  });
  const std::vector<Agent> fish = agents_of(player, "pilchard");
  CHECK(caught > 20);
  CHECK(newest == 1999 + caught);
  CHECK(fish.size() == 2000);
  CHECK(std::ranges::all_of(
      fish, [](const Agent& one) { return glm::length(one.pose.placement.position - Vec3(0, -5, 0)) < 8; }));
}

TEST_CASE("figures in any heap are parted") {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    std::vector<Figure> figures;
    for (uint32_t id = 0; id < 2 + seed % 3; ++id) {
      const Key key = Key(seed).with(id);
      const float length = key.between(1, 4);
      const Vec3 nose = 1.5F * key.in_cube();
      const Vec3 link = key.with("way").on_sphere() * (length / 3);
      figures.push_back(
          {id, {nose, nose - link, nose - 2.0F * link, nose - 3.0F * link}, 0.1F * length, length, Vec3(0), false});
    }
    const std::vector<Vec3> moves = part(figures);
    for (size_t one = 0; one < figures.size(); ++one) {
      for (Vec3& point : figures[one].chain) point += moves[one];
      for (size_t other = 0; other < one; ++other) {
        // By brute force, along the one and against the other.
        float least = infinity;
        for (int step = 0; step <= 60; ++step) {
          const Vec3 point = glm::mix(figures[one].chain[0], figures[one].chain[3], static_cast<float>(step) / 60);
          least = std::min(
              least, glm::length(nearest_on_segment(figures[other].chain[0], figures[other].chain[3], point) - point));
        }
        CAPTURE(seed);
        REQUIRE(least > figures[one].radius + figures[other].radius);
      }
    }
  }
}

TEST_CASE("a name or a cue that cannot work is refused, with its place") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"populations.pilchard.behaviors.flee.from=[shark]", "there is no population 'shark'; did you mean 'sharks'?"},
      {"populations.anchovy.mingles=herring", "there is no population 'herring'"},
      {"camera.track=pilchards", "did you mean 'pilchard'?"},
      {"camera.follow={population: dolphins}", "cannot be given with track"},
      {"camera.keys=[{at: 2}, {at: 1}]", "in order of time"},
      {"cues=[{at: 1, do: lunge, who: sharks}]", "sharks cannot lunge"},
      {"cues=[{at: 1, do: lunge, over: 2}]", "takes no over, only who"},
      {"cues=[{at: 1, do: set, key: grade.exposure}]", "takes a key and a value"},
      {"populations.gannets.count=5000", "2000 at the most, with give_way"},
  };
  for (const auto& entry : cases)
    CHECK_THROWS_WITH(test::shipped_take("boil-up", {entry.first}), has_text(entry.second));
  CHECK_THROWS_WITH(test::take_of("populations:\n  a: {type: flock, behaviors: [{type: breathe}]}"),
                    has_text("scene.yaml:2:32: this behavior of a needs environment.water"));
}

}  // namespace throng::sim
