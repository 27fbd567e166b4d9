#include "support/catch.h"
#include "support/played.h"
#include "support/spelling.h"

namespace throng::sim {
namespace {

constexpr const char* scene = R"(
step_rate: 30
layout: room
room: {}
camera: {position: [0, 1.6, 0]}
environment: {sky: {color: [0, 0, 0]}, sun: {irradiance: 0}}
render: {bounces: 0}
populations:
  fish:
    type: flock
    count: 600
    size_spread: 0
    speed_spread: 0
    body: {length: 0.1}
    material: {type: matte, glow: 1}
    guise: {body: {type: rock, length: 0.1}}
    start: {type: belt, center: [0, 1.6, 0], radii: [6, 8]}
    behaviors:
      - {type: orbit, center: [0, 1.6, 0], radii: [6, 8]}
      - {type: follow, share: 1, reach: 30, weight: 6, haste: 2}
)";

job::Take with(const std::string& behavior, const std::string& cues) {
  return test::take_of(scene, {"populations.fish.behaviors.1=" + behavior, "cues=[" + cues + "]"});
}

// Follows each agent from step to step.
struct Pops {
  void watch(const std::vector<Agent>& agents) {
    std::map<uint32_t, Agent> now;
    for (const Agent& agent : agents) now[agent.id] = agent;
    for (const auto& [id, agent] : now) {
      const auto old = before.find(id);
      const shape::Placement& place = agent.pose.placement;
      const shape::Placement was = old != before.end()
                                       ? old->second.pose.placement
                                       : shape::Placement{place.position, place.rotation, before.empty() ? 1.0F : 0.0F};
      longest_move = std::max(longest_move, glm::length(place.position - was.position));
      greatest_growth = std::max(greatest_growth, std::abs(place.scale - was.scale));
      if (old != before.end()) greatest_growth = std::max(greatest_growth, std::abs(agent.guise - old->second.guise));
    }
    for (const auto& [id, agent] : before)
      if (!now.contains(id)) greatest_growth = std::max(greatest_growth, agent.pose.placement.scale);
    counts = {std::min(counts.x, static_cast<int>(now.size())), std::max(counts.y, static_cast<int>(now.size()))};
    before = std::move(now);
  }

  std::map<uint32_t, Agent> before;
  float longest_move = 0;
  float greatest_growth = 0;
  Int2 counts{1 << 30, 0};
};

constexpr std::string_view clean_track =
    "time,id,x,y,z,touch\n0,ann,0,1.5,0,0\n1.5,ann,3.5,1.5,1,1\n0.5,bo,-1,1,-2.5,0\n4,ann,3.5,1.5,1,0\n4,bo,1,1,-2.5,"
    "1\n";

uint64_t hash_with_track(std::string_view bytes) {
  const test::Folder folder;
  folder.write("track.csv", bytes);
  return test::hash_at(test::take_of(folder, std::string(scene) + "audience: {track: track.csv}\n"), 5);
}

}  // namespace

TEST_CASE("agents gather on screen where the wall was touched, on any layout") {
  const Vec3 touch = GENERATE(Vec3(1.5, 2, -3), Vec3(4, 1.1, 1));
  const test::Folder folder;
  folder.write("track.csv",
               fmt::format("time,id,x,y,z,touch\n0,1,{0},{1},{2},1\n60,1,{0},{1},{2},1\n", touch.x, touch.y, touch.z));
  const std::string yaml = std::string(scene) + "audience: {track: track.csv}\nwarm_up: 0\n";
  const std::vector<std::string> sets{"populations.fish.behaviors.follow.when=touch", "layout.room.pitch=40"};
  const job::Take take = test::take_of(folder, yaml, sets);
  const layout::Layout room = take.scene().layout->build(1);
  const std::vector<media::Image> screens = test::render_screens(take, render::Quality::draft, 20 * int64_t{30});
  const size_t wall =
      std::ranges::find_if(room.screens,
                           [&](const auto& screen) { return screen.name == (touch.z == -3 ? "front" : "right"); }) -
      room.screens.begin();
  Vec3 sum(0);
  for (int y = 0; y < screens.at(wall).size.y; ++y)
    for (int x = 0; x < screens[wall].size.x; ++x) sum += Vec3(x + 0.5, y + 0.5, 1) * screens[wall][{x, y}].g;
  const Vec2 metres = Vec2(sum) / sum.z * 0.04F;
  CHECK(glm::length(metres - Vec2(touch.z == -3 ? touch.x + 4 : touch.z + 3, 3.2F - touch.y)) < 0.1F);
  CHECK(test::hash_at(test::take_of(folder, yaml, {sets[0], "layout=dome-4k"}), 3) == test::hash_at(take, 3));
}

TEST_CASE("agents follow a visitor who is near a wall, and leave when the visitor does") {
  test::Played played(test::take_of(scene, {"cues=[{at: 0, do: visit, id: 1, position: [0, 0, 0]}, {at: 5, do: visit, "
                                            "id: 1, position: [0, 0, 2.6]}, {at: 25, do: leave, id: 1}]"}));
  const auto radius_at = [&](double time) {
    played.play_to(time);
    return measure(played.agents()).radius;
  };
  CHECK(radius_at(5) > 6);
  CHECK(radius_at(25) < 0.8);
  CHECK(measure(played.agents()).center.z == Approx(5).margin(0.3));
  CHECK(radius_at(40) > 1.3);
}

TEST_CASE("merging and splitting keep every member, and nothing pops") {
  test::Played played(with("{type: merge, members: 250, reach: 20, hold: 12, form: {length: 2}}",
                           "{at: 1, do: touch, position: [0, 1.6, -3]}"));
  Pops pops;
  played.play_to(12.5, [&] { pops.watch(played.agents()); });
  Box form;
  int members = 0;
  for (const Agent& agent : played.agents()) {
    if (agent.mode != Mode::merge) continue;
    form.grow(agent.pose.placement.position);
    ++members;
  }
  CHECK(members == 250);
  CHECK(form.size().x == Approx(2).margin(0.2));
  CHECK(form.size().y < 0.55F);
  played.play_to(20, [&] { pops.watch(played.agents()); });
  CHECK(measure(played.agents()).modes[static_cast<size_t>(Mode::cruise)] == 600);
  CHECK(pops.counts == Int2(600));
  CHECK(pops.longest_move < 2.51F / 30);
  CHECK(pops.greatest_growth == 0);
  for (const char* kind : {"touch", "merge", "split"}) CHECK(played.events(kind).size() == 1);
}

TEST_CASE("multiplying stops at its cap, and the young grow and dwindle without a pop") {
  test::Played played(with("{type: multiply, when: near, reach: 4, rate: 3, most: 777, life: 5}",
                           "{at: 0, do: visit, id: 0, position: [3.5, 0, 0]}, {at: 10, do: leave, id: 0}"));
  Pops pops;
  pops.watch(played.agents());
  played.play_to(18, [&] { pops.watch(played.agents()); });
  CHECK(pops.counts == Int2(600, 777));
  CHECK(played.agents().back().id == 599);
  CHECK(pops.greatest_growth < 0.04F);
}

TEST_CASE("agents at a touch change into their guise, and back") {
  test::Played played(with("{type: change, reach: 3, hold: 2}", "{at: 0, do: touch, position: [4, 1.6, 0]}"));
  Pops pops;
  played.play_to(1.5, [&] { pops.watch(played.agents()); });
  const std::vector<Agent> changed = in_guise(played.agents(), true);
  CHECK(changed.size() > 30);
  for (const Agent& agent : changed) CHECK(agent.pose.placement.position.x > 2);
  played.play_to(6, [&] { pops.watch(played.agents()); });
  CHECK(in_guise(played.agents(), true).empty());
  CHECK(pops.greatest_growth < 0.05F);
}

TEST_CASE("the built-in crowd walks about the room, and touches its walls") {
  test::Played played(test::take_of(scene, {"audience={crowd: 6}", "populations={}"}));
  played.play_to(120);
  CHECK(played.world().company().visitors.size() == 6);
  CHECK(played.events("touch").size() > 8);
  for (const Event& touch : played.events("touch"))
    CHECK((std::abs(touch.position.x) == 4 || std::abs(touch.position.z) == 3));
}

TEST_CASE("a track gives the same motion however it was saved") {
  const std::string clean(clean_track);
  const uint64_t hash = hash_with_track(clean);
  CHECK(hash != hash_with_track("time,id,x,z\n"));
  const std::string semicolons = replaced(clean, ",", ";");
  for (const std::string& variant :
       {test::utf16(clean, std::endian::little), test::utf16(clean, std::endian::big), semicolons,
        replaced(semicolons, ".", ","), replaced(clean, ",", "\t"), "\xef\xbb\xbf" + clean,
        replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), replaced(clean, "\n", "\n\n,,,,,\n"),
        replaced(replaced(clean, "time,id,x,y,z,touch", R"(Time, "ID",X,Y,Z,TOUCH)"), "4,ann", "4,Ann"),
        replaced(replaced(clean, ",1\n", ",TRUE\n"), ",0\n", ",\n"), "sep=;\n" + semicolons,
        "Tuesday, east hall\n# Exported at noon\n\n" + clean, replaced(clean, "-", "\u2212")}) {
    CAPTURE(variant);
    CHECK(hash_with_track(variant) == hash);
  }
}

TEST_CASE("a track or an audience that cannot be is refused with the cause") {
  using namespace std::string_view_literals;
  CHECK_THROWS_WITH(hash_with_track("time,id,x\n"), has_text("track.csv:1: the header has no 'z'"));
  CHECK_THROWS_WITH(hash_with_track("Title\ntime,id,z\n0,a,1\n"), has_text("track.csv:2: the header has no 'x'"));
  CHECK_THROWS_WITH(hash_with_track("time,id,x,z\n\n0,a,one,2\n"), has_text("track.csv:3: x must be a number"));
  CHECK_THROWS_WITH(hash_with_track("time,id,x,z\n0,a,1,5,2\n"), has_text("decimals take a point"));
  CHECK_THROWS_WITH(hash_with_track("\xff\xfet\0i"sv), has_text("as UTF-16"));
  CHECK_THROWS_WITH(hash_with_track("PK\3\4\0\0"sv), has_text("is not text"));
  CHECK_THROWS_WITH(hash_with_track(""), has_text("the track is empty"));
  CHECK_THROWS_WITH(test::take_of("populations: {a: {type: flock, behaviors: [{type: follow}]}}"),
                    has_text("needs the scene to have a room"));
  CHECK_THROWS_WITH(test::take_of("cues: [{at: 0, do: touch, position: [0, 0, 0]}]"),
                    has_text("touch needs the scene to have a room"));
  CHECK_THROWS_WITH(test::take_of(scene, {"cues=[{at: 0, do: visit, id: 1}]"}), has_text("needs its position"));
}

}  // namespace throng::sim
