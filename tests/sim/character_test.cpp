#include <set>

#include "base/parallel.h"
#include "config/yaml.h"
#include "sim/procession/jelly.h"
#include "support/catch.h"
#include "support/kinship.h"

namespace throng::sim {
namespace {

// Strangers, their relatives and their children.
std::vector<Heritage> generated(size_t count) {
  std::vector<Heritage> all;
  for (size_t index = 0; index < count; ++index) {
    const Key key = Key(11).with(index);
    const float growth = index % 4 == 3 ? key.between(0.42F, 0.7F) : 1;
    all.push_back(index % 2 == 0 ? Heritage::stranger(key) : all.back().relative({}, key, 0.1F, growth));
  }
  return all;
}

bool crosses_itself(const std::vector<Vec2>& outline) {
  const auto side = [](Vec2 a, Vec2 b, Vec2 point) {
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
  };
  for (size_t one = 0; one < outline.size(); ++one) {
    for (size_t other = 0; other + 1 < one; ++other) {
      const std::array ends{outline[one], outline[(one + 1) % outline.size()], outline[other], outline[other + 1]};
      if (side(ends[0], ends[1], ends[2]) * side(ends[0], ends[1], ends[3]) < 0 &&
          side(ends[2], ends[3], ends[0]) * side(ends[2], ends[3], ends[1]) < 0)
        return true;
    }
  }
  return false;
}

void check_limits(const shape::Dna& dna) {
  CAPTURE(dna.yaml());
  const shape::Physique physique(dna);
  REQUIRE((physique.body_mass() >= 0.28F && physique.body_mass() <= 0.72F));
  const Rgb color(srgb_from_linear(dna.color().r), srgb_from_linear(dna.color().g), srgb_from_linear(dna.color().b));
  REQUIRE(largest(color) > 0.849F);
  REQUIRE(1 - smallest(color) / largest(color) > 0.749F);
  const Lattice lattice = physique.at_rest();
  std::vector<Vec2> outline;
  outline.reserve(Lattice::outline_size);
  for (size_t place = 0; place < Lattice::outline_size; ++place)
    outline.push_back(lattice.points[Lattice::on_outline(place)]);
  REQUIRE(!crosses_itself(outline));
  // Mirrored, a half profile crosses itself only if it turns back down or reaches the spine.
  const std::vector<Vec2>& profile = physique.profile();
  for (size_t point = 1; point + 1 < profile.size(); ++point)
    REQUIRE((profile[point].x > 0 && profile[point].y >= profile[point - 1].y));
}

// Alone, on a belt that starts with a jerk.
size_t count_standing(const std::vector<Heritage>& heritages) {
  Walkers walkers;
  for (const Heritage& heritage : heritages) walkers.push_back({{heritage, {}}, {}, 0, {0, 0}, 0.4F});
  parallel_chunks(walkers.size(), jelly_lanes, [&](size_t begin, size_t end) {
    const std::array<Touch, jelly_lanes> none{};
    for (int step = 0; step < 30 * 60; ++step)
      shake(std::span(walkers).subspan(begin, end - begin), none, 0.6F, 1.0F / 60);
  });
  return std::ranges::count_if(walkers, [](const Walker& walker) {
    return walker.now.lattice.top().y > 0.92F * walker.height && std::abs(walker.position().x - 18) < 0.5F;
  });
}

void check_characters(size_t count) {
  const std::vector<Heritage> all = generated(count);
  std::set<std::string> seen;
  for (const Heritage& heritage : all) {
    check_limits(heritage.express({}));
    seen.insert(heritage.express({}).yaml());
  }
  CHECK(seen.size() == count);
  CHECK(count_standing(all) >= count * 99 / 100);
}

}  // namespace

TEST_CASE("a soft body has about 60 points, and 140 to 160 springs") {
  std::set<std::pair<int, int>> pairs;
  std::set<int> points;
  for (const Spring& spring : springs()) {
    pairs.insert(std::minmax<int>(spring.from, spring.to));
    points.insert({spring.from, spring.to});
  }
  CHECK(points.size() == 60);
  CHECK(pairs.size() == springs().size());
  CHECK((pairs.size() >= 140 && pairs.size() <= 160));
}

TEST_CASE("generated characters keep their limits, never repeat, and stand for 30 s") { check_characters(200); }
TEST_CASE("so do ten thousand", "[.soak]") { check_characters(10'000); }

TEST_CASE("the further a relative, the further its DNA") {
  const auto mean_distance = [](float mutation) {
    float sum = 0;
    for (uint64_t seed = 0; seed < 200; ++seed) {
      const Heritage one = Heritage::stranger(Key(seed));
      const Heritage other =
          mutation > 0 ? one.relative({}, Key(seed).with(1), mutation, 1) : Heritage::stranger(Key(seed).with(2));
      sum += distance_between(one.express({}), other.express({}));
    }
    return sum / 200;
  };
  const float strangers = mean_distance(0);
  CHECK(mean_distance(0.1F) < 0.25F * strangers);
  CHECK(mean_distance(0.4F) > 2 * mean_distance(0.1F));
  CHECK(mean_distance(1) == Approx(strangers).epsilon(0.05));
}

TEST_CASE("DNA reads back from its YAML, and a body that would roll or topple is refused") {
  const auto read = [](const std::string& yaml) {
    return config::read<shape::Dna>(config::parse_yaml(yaml, "dna.yaml"));
  };
  for (const Heritage& heritage : generated(100)) REQUIRE(read(heritage.express({}).yaml()) == heritage.express({}));
  CHECK_THROWS_WITH(read("girth: 0.25"), has_text("dna.yaml:1:8: girth gives a body that would topple"));
  CHECK_THROWS_WITH(read("girth: 1.1"), has_text("would roll"));
  CHECK_THROWS_WITH(read("hips: 0.4"), has_text("hips gives a body that would topple"));
}

}  // namespace throng::sim
