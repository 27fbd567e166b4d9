#include "support/catch.h"
#include "support/scenes.h"

namespace throng::sim {
namespace {

Measures measure_at(job::Player& player, double time) { return measure(player.agents_at(time).at(0)); }

void check_mills_from_a_random_start(int seed, const std::vector<double>& times) {
  const job::Take take =
      test::shipped_take("bait-ball", {"warm_up=0", "populations.pilchard.start={type: ball}"}, seed);
  job::Player player(take);
  REQUIRE(measure_at(player, 0).rotation < 0.05);
  for (const double time : times) {
    const Measures ball = measure_at(player, time);
    CAPTURE(seed, time);
    CHECK(ball.rotation > 0.65);
    CHECK(ball.polarization < 0.35);
  }
}

}  // namespace

TEST_CASE("from a random start the bait ball mills within two minutes") { check_mills_from_a_random_start(1, {120}); }

TEST_CASE("the bait ball mills on five seeds, and still does five minutes later", "[.][soak]") {
  check_mills_from_a_random_start(GENERATE(1, 2, 3, 4, 5), {120, 180, 240, 300, 360, 420});
}

TEST_CASE("the shipped ball is milling round the camera by frame 0") {
  const job::Take take = test::shipped_take("bait-ball");
  const std::vector<Agent> agents = test::agents_at(take, 0);
  CHECK(measure(agents).rotation > 0.8);
  std::array<int, 12> sectors{};
  for (const Agent& agent : agents) {
    const Vec3 offset = agent.pose.placement.position - take.scene().camera.position;
    ++sectors.at(static_cast<size_t>((std::atan2(offset.z, offset.x) + pi) / (2 * pi) * 11.999F));
  }
  CHECK(*std::ranges::min_element(sectors) > 20);
}

TEST_CASE("the zonal model remembers: one width of alignment mills on the way up and runs parallel on the way down") {
  struct Row {
    double time;
    double polarization;
    double rotation;
  };
  // Means of 15 runs of an independent implementation, at widths 1, 2, 4, 2 and 1.
  const std::array<Row, 5> table{
      {{200, 0.17, 0.22}, {1000, 0.12, 0.89}, {2600, 0.86, 0.11}, {4200, 0.85, 0.14}, {5000, 0.16, 0.16}}};
  constexpr int seeds = 15;
  std::array<glm::dvec2, 5> means{};
  for (int seed = 1; seed <= seeds; ++seed) {
    const job::Take take = test::shipped_take("couzin", {}, seed);
    job::Player player(take);
    for (size_t row = 0; row < table.size(); ++row) {
      const Measures school = measure_at(player, table[row].time);
      means[row] += glm::dvec2(school.polarization, school.rotation) / double{seeds};
    }
  }
  for (size_t row = 0; row < table.size(); ++row) {
    CAPTURE(table[row].time);
    CHECK(means[row].x == Approx(table[row].polarization).margin(0.15));
    CHECK(means[row].y == Approx(table[row].rotation).margin(0.15));
  }
}

}  // namespace throng::sim
