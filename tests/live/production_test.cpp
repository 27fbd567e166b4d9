#include "live/production.h"

#include "base/random.h"
#include "live/easel.h"
#include "live/running.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace throng::live {
namespace {

// A production of a scene that is written to a folder of its own, or of a shipped one.
struct Staged {
  test::Folder folder;
  job::TakeOptions options;
  std::optional<Production> production;

  Production& open(std::string_view scene) {
    options.scene = !scene.contains('\n') ? Path(scene) : folder.write("scene.yaml", scene);
    production.emplace(options, folder / "takes");
    arrive();
    return *production;
  }
  Performance& performance() { return production->performance(); }
  uint64_t arrive() {
    while (production->progress()) production->advance();
    return performance().world().hash();
  }
  uint64_t go_to(int64_t step) {
    production->seek(step);
    return arrive();
  }
  void perform(const std::vector<Wish>& wishes) {
    for (const Wish& wish : wishes) production->perform(wish);
    production->save();
  }
  void click(int tool, Vec2 at, const std::string& screen = "") {
    const auto ray = Easel(*performance().take().scene().layout, screen).ray(performance().camera(), at);
    if (!ray) throw InputError("no screen");
    perform(production->desk().tool(tool).use(performance(), *ray));
  }
  uint64_t replayed(const Path& file) {
    job::TakeOptions again;
    again.scene = options.scene;
    again.seed = file;
    return test::hash_at(job::Take(again), performance().time());
  }
  Path keep() {
    production->keep(performance().length());
    arrive();
    return production->kept().value().file;
  }
};

size_t pick(Key key, size_t count) { return static_cast<size_t>(key.uniform() * static_cast<float>(count)) % count; }

void act_at_random(Staged& staged, Key key) {
  const Desk& desk = staged.production->desk();
  const Json& json = desk.json();
  const float kind = key.with("kind").uniform();
  if (kind < 0.3F)
    return staged.click(static_cast<int>(pick(key, json.at("tools").size())), Vec2(key.with("at").in_cube()));
  if (kind < 0.45F)
    return staged.perform(desk.button(1 + static_cast<int>(pick(key, json.at("buttons").size()))).wishes);
  std::vector<Json> controls;
  for (const Json& control : json.at("controls"))
    if (control.at("moves") == true && control.at("value").is_array()) controls.push_back(control);
  // Of a few keys, so that cues meet.
  const Json control = controls.at(pick(Key(pick(key, 8)), controls.size()));
  std::vector<config::Node> numbers;
  for (const double number : control.at("value")) {
    const double scaled = number * key.with("scale").between(0.5F, 1.5F);
    numbers.push_back(node_of(control.at("whole") == true ? std::round(scaled) : scaled));
  }
  staged.perform({desk.wish_for({control.at("key"), value_of(numbers), kind < 0.7F ? 0.4 : 0})});
}

void check_random_rehearsal(Staged& staged, uint64_t seed) {
  for (int turn = 0; turn < 40; ++turn) {
    const Key key = Key(seed).with(turn);
    const float move = key.with("move").uniform();
    const auto stride = static_cast<int64_t>(pick(key.with("stride"), 25));
    staged.go_to(staged.performance().step() + (move < 0.15F ? -stride : (move < 0.6F ? stride : 0)));
    try {
      act_at_random(staged, key);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
      // A click may miss, and a value may be out of range.
    }
  }
  REQUIRE(staged.performance().script().played.size() > 5);
  const uint64_t hash = staged.go_to(staged.performance().step() + 20);
  CHECK(staged.replayed(staged.production->notebook().file()) == hash);
  const int64_t end = staged.performance().step();
  for (const int64_t step : {int64_t{0}, end / 2}) {
    staged.go_to(step);
    CHECK(staged.go_to(end) == hash);
  }
  CHECK(staged.replayed(staged.keep()) == hash);
}

const Wish faster = Wish::set("populations.fish.speed", node_of(2.5));

}  // namespace

TEST_CASE("whatever is done in a rehearsal, its file replays to the same hash", "[live]") {
  const uint64_t seed = GENERATE(range(1, 7));
  CAPTURE(seed);
  Staged staged;
  staged.open(seed % 3 == 0 ? test::belt_scene : test::room_scene);
  check_random_rehearsal(staged, seed);
}

TEST_CASE("so it does for each kind of shipped scene", "[live]") {
  const std::string scene = GENERATE("aquarium", "butterflies", "riders", "boil-up", "merging-school", "asteroid-belt");
  CAPTURE(scene);
  Staged staged;
  staged.options.sets = {"warm_up=0.2"};
  const job::Take take = test::shipped_take(scene);
  for (const auto& [key, setting] : take.timeline().settings())
    if (key.ends_with(".count") && setting.cueable && setting.numbers.at(0) > 60)
      staged.options.sets.push_back(key + "=60");
  staged.open(scene);
  check_random_rehearsal(staged, 11);
}

TEST_CASE("acting after a scrub back starts a new take, and leaves the old one's file", "[live]") {
  Staged staged;
  Production& production = staged.open(test::room_scene);
  staged.perform({Wish::touch({0, 1, -3})});
  staged.go_to(30);
  staged.perform({faster});
  const uint64_t first = staged.go_to(50);
  staged.go_to(10);
  CHECK_THROWS_WITH(production.perform(Wish::set("populations.fish.speed", node_of(-1))),
                    "populations.fish.speed must be from 0 to 1000 m/s, not '-1'");
  CHECK(staged.go_to(50) == first);

  staged.go_to(10);
  staged.perform({Wish::visit(1, {3, 0, -2})});
  CHECK(staged.go_to(50) != first);
  CHECK(production.notebook().takes() == std::vector<std::string>{"scene-002.draft.yaml", "scene-001.draft.yaml"});
  CHECK(staged.replayed(staged.folder / "takes/scene-001.draft.yaml") == first);
  CHECK(staged.folder.read("takes/scene-002.draft.yaml") == R"(version: 1
cues:
  - {at: 0, do: touch, position: [0, 1, -3]}
  - {at: 0.5, do: visit, id: 1, position: [3, 0, -2]}
)");
}

TEST_CASE("a kept take is never written again, even by another rehearsal in its folder", "[live]") {
  Staged staged;
  staged.open(test::room_scene);
  Production other(staged.options, staged.folder / "takes");
  staged.perform({faster});
  const Path kept = staged.keep();
  const std::string text = read_file(kept);
  CHECK(staged.keep() == kept);
  staged.go_to(9);
  CHECK(staged.keep() != kept);
  other.keep(0);
  while (other.progress()) other.advance();
  staged.perform({Wish::touch({0, 1, -3})});
  CHECK(read_file(kept) == text);
  CHECK(other.notebook().takes() ==
        std::vector<std::string>{"scene-004.draft.yaml", "scene-003.yaml", "scene-002.yaml", "scene-001.yaml"});
}

TEST_CASE("a flood on one step is one cue, and a draft that is removed is written again", "[live]") {
  Staged staged;
  const Production& production = staged.open(test::room_scene);
  for (int round = 1; round <= 50; ++round)
    staged.perform({Wish::set("populations.fish.count", node_of(round)), Wish::visit(4, {round, 1, 0})});
  const std::string rows = R"(  - {at: 0, do: set, key: populations.fish.count, value: 50}
  - {at: 0, do: visit, id: 4, position: [50, 1, 0]}
)";
  CHECK(read_file(production.notebook().file()) == "version: 1\ncues:\n" + rows);
  std::filesystem::remove_all(staged.folder / "takes");
  staged.perform({faster});
  CHECK_THAT(read_file(production.notebook().file()), has_text(rows));
}

TEST_CASE("a take holds the options that it began with, and finds their files from its own folder", "[live]") {
  Staged staged;
  staged.folder.write("seeds/guests.csv", "time,id,x,z\n0,ann,0,-2\n9,ann,3,-2\n");
  staged.folder.write("seeds/wall.yaml", "{type: perspective, size: [32, 16]}");
  staged.options.seed = staged.folder.write(
      "seeds/first.yaml",
      "{seed: 8, set: {audience.track: guests.csv, layout: wall.yaml}, cues: [{at: 1, do: set, key: "
      "populations.fish.behaviors.avoid.range, value: 9, over: 1}]}");
  staged.options.sets = {"populations.fish.count=55"};
  staged.open(test::room_scene);
  const uint64_t untouched = staged.go_to(50);
  CHECK(untouched == test::hash_at(job::Take(staged.options), 2.5));
  const Path kept = staged.keep();
  CHECK_THAT(read_file(kept), has_text("audience.track: \"../seeds/guests.csv\""));
  CHECK(staged.replayed(kept) == untouched);

  staged.production->restart(9);
  CHECK(staged.go_to(50) != untouched);
  staged.production->restart(8);
  CHECK(staged.go_to(50) == untouched);
}

TEST_CASE("a pinned character that entered by itself still does, once a cue names it", "[live]") {
  Staged staged;
  staged.options.seed = staged.folder.write("cast.yaml", "characters: {tot: {height: 0.8}}");
  staged.open(test::belt_scene);
  staged.go_to(20);
  staged.perform({Wish::to("spawn").with("name", node_of("tot")).with("x", node_of(2))});
  const uint64_t hash = staged.go_to(200);
  CHECK(staged.replayed(staged.production->notebook().file()) == hash);
}

TEST_CASE("a click lands on the wall that it shows, and an obstacle clears a hole in the crowd", "[live]") {
  Staged staged;
  staged.open(test::room_scene);
  staged.click(0, {0.25F, 0.5F}, "right");
  const Vec3 touch = staged.performance().take().acts().at(0).act.position.value();
  CHECK(glm::distance(touch, Vec3(4, 1.6F, -1.5F)) < 0.1F);

  staged.click(2, {0.5F, 0.5F}, "front");
  staged.go_to(13);
  const config::Settings changed = staged.performance().changed();
  const std::vector<double> center = changed.at("populations.fish.behaviors.obstacle.shape.center").numbers;
  const double radius = changed.at("populations.fish.behaviors.obstacle.shape.radius").numbers.at(0);
  const auto within = [&] {
    const std::vector<sim::Agent> agents = staged.performance().world().populations()[0].value->agents(1);
    return std::ranges::count_if(agents, [&](const sim::Agent& agent) {
      return glm::distance(agent.pose.placement.position, Vec3(center[0], center[1], center[2])) < 0.99 * radius;
    });
  };
  CHECK(within() == 0);
  staged.go_to(0);
  CHECK(within() > 1);
}

TEST_CASE("a lure draws the crowd, and lets it go when it is removed", "[live]") {
  Staged staged;
  const Production& production = staged.open(test::room_scene);
  const auto x_at = [&](int64_t step) {
    staged.go_to(step);
    return staged.performance().world().company().named("fish").center.x;
  };
  const float alone = x_at(100);
  staged.go_to(0);
  staged.click(3, {0.75F, 0.5F}, "front");
  CHECK(x_at(100) > alone + 0.5F);
  staged.go_to(0);
  staged.click(3, {0.75F, 0.5F}, "front");
  REQUIRE(production.desk().button(3).label == "remove lure");
  staged.perform(production.desk().button(3).wishes);
  CHECK(x_at(100) == alone);
}

TEST_CASE("a click makes a sibling of the character under it, or lifts that one off", "[live]") {
  Staged staged;
  staged.options.sets = {"populations.parade.flow.automatic=false"};
  staged.open(test::belt_scene);
  const auto agents = [&] { return staged.performance().world().populations()[0].value->agents(1); };
  CHECK_THROWS_WITH(staged.click(1, {0.5F, 0.5F}), has_text("nobody on the belt"));
  staged.click(0, {0.25F, 0.5F});
  staged.click(0, {0.75F, 0.5F});
  staged.go_to(30);
  REQUIRE(agents().size() == 2);
  staged.click(1, {0.7F, 0.5F});
  CHECK(staged.performance().take().acts().back().act.id == agents()[1].id);
  staged.click(2, {0.3F, 0.5F});
  staged.go_to(32);
  CHECK(agents()[0].mode == sim::Mode::lift);
  CHECK(agents()[1].mode != sim::Mode::lift);
}

TEST_CASE("a ramp through a state that is refused stops the take there, and it can go on another way", "[live]") {
  Staged staged;
  Production& production = staged.open(test::belt_scene);
  // Half way, the camera is at the point that it looks at.
  staged.perform({Wish::set("camera.position", node_of(Vec3(0, 0, -12)), 1)});
  production.seek(60);
  CHECK_THROWS_WITH(staged.arrive(), has_text("must differ from the camera's position"));
  CHECK(production.goal() == 30);
  staged.go_to(20);
  staged.perform({Wish::set("camera.position", node_of(Vec3(0, 2, 9)))});
  const uint64_t hash = staged.go_to(60);
  CHECK(staged.replayed(staged.keep()) == hash);
}

TEST_CASE("the saved states keep within their room, and each step can still be reached", "[live]") {
  const job::Take take = test::take_of(std::string(test::room_scene));
  job::Player player(take);
  const size_t room = 8 * player.world().save().size();
  History history(2, room);
  std::map<int64_t, uint64_t> hashes;
  const auto advance = [&] { player.advance_to(player.world().time_of(player.world().next_step() + 1)); };
  for (; player.world().next_step() < 200; advance()) {
    history.offer(player);
    hashes[player.world().next_step()] = player.world().hash();
    REQUIRE(history.bytes() <= room);
  }
  for (const int64_t step : {150, 3, 199, 0, 64}) {
    history.bring_near(player, step, true);
    CHECK(step - player.world().next_step() <= 128);
    while (player.world().next_step() < step) advance();
    CHECK(player.world().hash() == hashes.at(step));
  }
}

}  // namespace throng::live
