#include <deque>
#include <map>

#include "support/catch.h"
#include "support/frenzy.h"
#include "support/kinship.h"
#include "support/parade.h"
#include "support/runs.h"

namespace throng::sim {
namespace {

using test::Parade;

// The worst that has been seen.
struct Strain {
  float area = 0;
  float overlap = 0;
  float speed = 0;
  int inverted_cells = 0;
  int longest_jam = 0;

  void watch(const Walkers& walkers) {
    for (size_t index = 0; index < walkers.size(); ++index) {
      const Walker& walker = walkers[index];
      REQUIRE(std::isfinite(walker.center.x + walker.velocity.y));
      speed = std::max(speed, glm::length(walker.velocity));
      area = std::max(area, std::abs(walker.now.lattice.area() / walker.rest.area() - 1));
      for (const Tie& tie : feel(walkers, index).ties) overlap = std::max(overlap, -tie.gap);
      for (size_t cell = 0; cell < 3 * (Lattice::rows - 1); ++cell) {
        const auto at = [&](size_t up, size_t across) {
          return walker.now.lattice.at(cell / 3 + up, cell % 3 + across);
        };
        const Vec2 one = at(1, 1) - at(0, 0);
        const Vec2 other = at(1, 0) - at(0, 1);
        inverted_cells += one.x * other.y - one.y * other.x > 0 ? 0 : 1;
      }
    }
  }

  // Once a second. One is jammed for as long as it keeps under a third of the belt's speed.
  void time_jams(const Walkers& walkers) {
    std::map<uint32_t, std::pair<float, int>> next;
    for (const Walker& walker : walkers) {
      const auto last = waits.find(walker.id);
      const bool jammed = last != waits.end() && walker.position().x - last->second.first < 0.2F;
      next[walker.id] = {walker.position().x, jammed ? last->second.second + 1 : 0};
      longest_jam = std::max(longest_jam, next[walker.id].second);
    }
    waits = std::move(next);
  }

  std::map<uint32_t, std::pair<float, int>> waits;
};

void check_rush_hour(int seconds, int seed) {
  Parade parade(test::shipped_take("procession", {"populations.parade.flow.gap=0.2"}, seed));
  Strain strain;
  int64_t pages = 0;
  // The mean share of the belt that is taken.
  float covered = 0;
  std::map<std::string_view, size_t> counts;
  for (int tenth = 0; tenth <= 10 * seconds; ++tenth) {
    parade.play_to(0.1 * tenth);
    strain.watch(parade.walkers());
    if (tenth % 10 != 0) continue;
    strain.time_jams(parade.walkers());
    for (const Walker& walker : parade.walkers())
      covered += walker.box.size().x / (82 * static_cast<float>(seconds + 1));
    for (const std::string_view kind : {"bump", "fall", "lift", "leave"}) counts[kind] += parade.events(kind).size();
    parade.forget_events();
    if (tenth / 10 == seconds / 3) pages = test::resident_pages();
  }
  CAPTURE(seed, counts["bump"], counts["fall"], counts["lift"], counts["leave"]);
  CHECK(strain.area < 0.15F);
  CHECK(strain.inverted_cells == 0);
  CHECK(strain.overlap < 0.06F);
  CHECK(strain.speed < 6);
  CHECK(strain.longest_jam <= 20);
  CHECK(covered > 0.7F);
  CHECK(counts["bump"] > static_cast<size_t>(seconds / 4));
  CHECK(counts["lift"] < counts["leave"] / 10);
  CHECK(static_cast<double>(test::resident_pages()) < 1.05 * static_cast<double>(pages));
}

// The mean and the least distance from a flock's agents to the characters.
Vec2 distances_with(const std::string& behavior) {
  const job::Take take = test::take_of(R"(
populations:
  parade: {type: procession, belt: {length: 12}}
  flies: {type: flock, count: 150, speed: 1.5, start: {center: [0, 1, 1], radius: 2}, behaviors: [{type: bounds, shape: {radius: 5}}, )" +
                                       behavior + "]}");
  job::Player player(take);
  Vec2 found(0, infinity);
  for (int tenth = 50; tenth < 100; ++tenth) {
    player.advance_to(0.1 * tenth);
    const std::vector<Figure> figures = player.world().populations()[0].value->figures();
    for (const Agent& fly : test::agents_of(player, "flies")) {
      const Vec3 point = fly.pose.placement.position;
      float nearest = infinity;
      for (const Figure& figure : figures)
        nearest = std::min(
            nearest, glm::length(point - nearest_on_segment(figure.chain[0], figure.chain[3], point)) - figure.radius);
      found = {found.x + nearest / (50 * 150), std::min(found.y, nearest)};
    }
  }
  return found;
}

}  // namespace

TEST_CASE("rush hour neither tangles, crushes nor jams") { check_rush_hour(120, 1); }
TEST_CASE("nor does a whole hour of it, in flat memory", "[.soak]") { check_rush_hour(3600, 2); }

TEST_CASE("groups stay together, teams share their colors, and couples lean on each other") {
  Parade parade(
      test::shipped_take("procession", {"cues=[{at: 0, do: group, name: team}, {at: 0, do: group, name: couple}]"}));
  parade.play_to(60);
  const Walkers& walkers = parade.walkers();
  std::map<int32_t, int> pairs;
  for (size_t index = 1; index < walkers.size(); ++index) {
    const Walker& back = walkers[index - 1];
    const Walker& front = walkers[index];
    REQUIRE(back.guest.party >= front.guest.party);
    if (back.guest.party != front.guest.party) continue;
    ++pairs[back.guest.group];
    CHECK(front.back() - back.front() < 1);
    CHECK((parade.dna(back.id).color() == parade.dna(front.id).color()) == (back.guest.group == 3));
    if (back.guest.group != 1) continue;
    const auto lean = [](const Walker& walker) {
      return (walker.now.lattice.top() - walker.now.lattice.spine(0) - walker.rest.top()).x;
    };
    CHECK(lean(back) - lean(front) > 0.15F);
  }
  CHECK((pairs[0] > 0 && pairs[1] > 0 && pairs[3] > 0));
}

TEST_CASE("cues bring on a pinned character, its sibling and a group, where they say") {
  Parade parade("ada: {hue: 300, height: 2.1}",
                "{at: 0, do: spawn, name: ada, x: 5}, {at: 1, do: sibling}, {at: 2, do: group, name: trio, x: -5}, "
                "{at: 3, do: spawn}",
                {"populations.parade.groups.trio.adults=[3, 3]",
                 GENERATE("populations.parade.belt.toward=right", "populations.parade.belt.toward=left")});
  parade.play_to(9);
  const std::vector<Event> entries = parade.events("enter");
  REQUIRE(entries.size() == 6);
  CHECK(entries[0].position.x == Approx(5).margin(0.2));
  CHECK(std::abs(entries[1].position.x) == Approx(15).margin(0.2));
  CHECK(entries[3].position.x == Approx(-5).margin(0.6));
  CHECK(parade.dna(0).hue == 300);
  CHECK(distance_between(parade.dna(0), parade.dna(1)) < 0.1F);
  CHECK(distance_between(parade.dna(0), parade.dna(5)) > 0.15F);
  for (const Walker& walker : parade.walkers()) CHECK((walker.mode == Mode::cruise && walker.tilt() < 0.1F));
  CHECK(parade.procession().member(0)->velocity.x * entries[1].position.x < 0);
}

TEST_CASE("a cue for a procession is checked before anything runs") {
  const auto cued = [](const std::string& cue) { Parade("ada: {}", cue); };
  CHECK_THROWS_WITH(cued("{at: 1, do: spawn, name: eda}"),
                    has_text("parade has no character 'eda'; did you mean 'ada'?"));
  CHECK_THROWS_WITH(cued("{at: 1, do: group, name: mob}"), has_text("has no group 'mob'"));
  CHECK_THROWS_WITH(cued("{at: 1, do: lift, x: 99}"), has_text("it runs from -15 to 15"));
  CHECK_THROWS_WITH(cued("{at: 1, do: spawn, id: 3}"), has_text("is spawn, which takes no id"));
  CHECK_THROWS_WITH(cued("{at: 1, do: lift, id: 3, x: 2}"), has_text("picks its character in one way only"));
  CHECK_THROWS_WITH(cued("{at: 1, do: lunge}"), has_text("no population here can lunge"));
}

TEST_CASE("a seed pins the DNA that simulate prints, and a note on its colors leaves the motion alone") {
  const test::Folder folder;
  const std::string printed = test::done(folder, "simulate procession --seconds 0 --dna").out;
  const std::string_view line = split(printed, '\n').at(2);
  const std::string dna(line.substr(line.find('{')));
  folder.write("take.yaml", "seed: 5\ncues: [{at: 4, do: sibling}]\ncharacters:\n  ada: " + dna);
  const std::string job = "simulate procession --seed take.yaml --seconds 25 --set warm_up=0";
  CHECK_THAT(test::done(folder, job + " --dna").out, has_text(dna));
  const auto hash = [&](const std::string& note) {
    const std::string out = test::done(folder, job + " --set populations.parade." + note).out;
    return out.substr(out.find("hash"), 21);
  };
  CHECK(hash("characters.ada.hue=1") == hash("characters.ada.hair_length=2"));
  CHECK(hash("characters.ada.hue=1") == hash("groups.family.same_colors=true"));
  CHECK(hash("characters.ada.hue=1") != hash("characters.ada.softness=0.123"));
}

TEST_CASE("a flock can avoid characters, or follow them") {
  const Vec2 heedless = distances_with("");
  const Vec2 following = distances_with("{type: seek, bodies: [parade]}, {type: avoid, bodies: [parade], range: 0.4}");
  CHECK(heedless.y < -0.3F);
  CHECK(distances_with("{type: avoid, bodies: [parade]}").y > -0.1F);
  CHECK(following.x < 0.3F * heedless.x);
}

}  // namespace throng::sim
