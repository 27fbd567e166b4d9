#include "base/pending.h"
#include "config/manual.h"
#include "config/yaml.h"
#include "job/check/suite.h"
#include "media/delivery.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace throng {
namespace {

struct Lamp {
  int count = 3;
  float size = 1;
  bool lit = true;
  Rgb color{0};
  Vec3 place{0};

  void describe(config::Table& table) {
    table.version();
    table.add("count", count, "").range(0, 1e6);
    table.add("size", size, "").range(0.01, 10).unit("m");
    table.add("lit", lit, "");
    table.color("color", color, "");
    table.position("place", place, "");
  }
};

Lamp lamp(const std::string& yaml) { return config::read<Lamp>(config::parse_yaml(yaml, "a.yaml")); }

const char* const school = R"(
populations:
  pilchard:
    type: flock
    speed: 2
    behaviors: [{type: school}, {type: centroid}]
)";

job::Take cued(const std::string& cues) { return test::take_of(fmt::format("{}cues: [{}]", school, cues)); }

float exposure_at(const job::Take& take, double time) { return take.scene_at(time).grade.exposure; }

}  // namespace

TEST_CASE("a file's values replace the defaults, and the rest stand") {
  const Lamp read = lamp("count: 0100\nlit: No\ncolor: '#FF8000'\nplace: [1, -2, 3e0]\nsize: 0.01");
  CHECK(read.count == 100);
  CHECK_FALSE(read.lit);
  CHECK(read.color.r == Approx(1));
  CHECK(read.color.g == Approx(0.2159).margin(1e-4));
  CHECK(read.place == Vec3(1, -2, 3));
  CHECK(lamp("# nothing").count == 3);
}

TEST_CASE("an error names the place, the cause and the cure") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"size: 1\ncuont: 2", "a.yaml:2:1: unknown key 'cuont'; did you mean 'count'?"},
      {"size: 1\nsize: 2", "a.yaml:2:1: duplicate key 'size'; it is first given at a.yaml:1:1"},
      {"size:   11", "a.yaml:1:9: size must be from 0.01 to 10 m, not '11'"},
      {"count: 99999999999", "count must be from 0 to 1000000"},
      {"count: 2.5", "count must be a whole number, not '2.5'"},
      {"size: .nan", "size must be a number"},
      {"size: 1,5", "decimals take a point"},
      {"{size: 1,5}", "decimals take a point"},
      {"size:\nlit: true", "a.yaml:1:1: size must be a number, not nothing"},
      {"color: #ff8800", "needs its quotes"},
      {"color: '#ff88'", "color must be a color"},
      {"place: [1, 2]", "place must be a list of 3 numbers, not a list of 2"},
      {"place: [1, 2, 1e9]", "a.yaml:1:15: place must be from"},
      {"place: [1, 2\nsize: 1", "bad YAML"},
      {"size: 1\n---\nsize: 2", "a.yaml:3:1: a second YAML document"},
      {"place: &loop [*loop]", "contains itself"},
      {"novelty: 1\nversion: 2", "version must be 1"},
      {"- 1", "the file must be a map"},
  };
  for (const auto& entry : cases) {
    CAPTURE(entry.first);
    CHECK_THROWS_WITH(lamp(entry.first), has_text(entry.second));
  }
}

TEST_CASE("anchors merge, and a map's own keys win") {
  const Lamp read = lamp("size: 5\n<<: [{count: 7, size: 2}, {count: 8, lit: false}]");
  CHECK(read.count == 7);
  CHECK(read.size == 5);
  CHECK_FALSE(read.lit);
}

TEST_CASE("an override reaches any parameter, spelled out or not") {
  const job::Take take =
      test::take_of(school, {"environment.sun.irradiance=7", "environment.sky.color=#ffffff", "layout=cylinder-270",
                             "layout.size=[100, 50]", "populations.pilchard.body.length=2"});
  CHECK(take.scene().environment.sun.irradiance == 7);
  CHECK(take.scene().environment.sky.color.g == Approx(1));
  CHECK(take.scene().layout->build(1).canvas == Int2(100, 50));
  CHECK(take.scene().world.populations[0].value->body->spine().length == 2);

  const auto hash_with = [](const std::string& set) { return test::hash_at(test::take_of(school, {set}), 0.2); };
  CHECK(hash_with("populations.pilchard.behaviors.1.weight=3") ==
        hash_with("populations.pilchard.behaviors.centroid.weight=3"));
  CHECK(hash_with("populations.pilchard.behaviors.1.weight=3") != hash_with("duration=3"));
}

TEST_CASE("a misspelt override is an error, never a new thing") {
  CHECK_THROWS_WITH(
      test::take_of(school, {"populations.pilchrd.count=5"}),
      "--set populations.pilchrd.count=5: there is no 'pilchrd' in populations; did you mean 'pilchard'?");
  CHECK_THROWS_WITH(test::take_of(school, {"camra.shutter=0"}), has_text("did you mean 'camera'?"));
  CHECK_THROWS_WITH(test::take_of(school, {"populations.pilchard.behaviors.scool.repel=1"}),
                    has_text("did you mean 'school'?"));
  CHECK_THROWS_WITH(test::take_of(school, {"populations.pilchard.speed.x=1"}), has_text("is a single value"));
  CHECK_THROWS_WITH(test::take_of(school, {"populations.pilchard.type=flok"}), has_text("did you mean 'flock'?"));
  CHECK_THROWS_WITH(test::take_of(school, {"duration"}), has_text("expected dotted.key=value"));
}

TEST_CASE("a seed file overrides the scene, and the command line overrides both") {
  const test::Folder folder;
  folder.write("takes/wall.yaml", "size: [64, 32]");
  const Path seed = folder.write("takes/one.yaml", R"(
version: 1
seed: 4
set: {duration: 3, fps: 50, layout: wall.yaml}
cues: [{at: 1, do: set, key: grade.exposure, value: 2}]
)");
  const job::Take take({folder.write("scene.yaml", "duration: 2\nfps: 25"), seed, {}, {}, {"fps=24"}});
  CHECK(take.scene().world.seed == 4);
  CHECK(take.scene().duration == 3);
  CHECK(take.scene().fps == Rate{24, 1});
  CHECK(take.scene().layout->build(1).canvas == Int2(64, 32));
  CHECK(exposure_at(take, 1) == 2);
}

TEST_CASE("a set cue ramps from wherever the parameter stands") {
  const job::Take take = cued(R"({at: 3, do: set, key: grade.exposure, value: -2, over: 2},
                                 {at: 1, do: set, key: grade.exposure, value: 4, over: 4},
                                 {at: 0, do: set, key: camera.position, value: [2, 4, 6], over: 2})");
  CHECK(exposure_at(take, 0.99) == 0);
  CHECK(exposure_at(take, 2) == 1);
  CHECK(exposure_at(take, 3) == 2);
  CHECK(exposure_at(take, 4) == 0);
  CHECK(exposure_at(take, 99) == -2);
  CHECK(take.scene_at(1).camera.position == Vec3(1, 2, 3));
}

TEST_CASE("every cue is checked before anything runs") {
  CHECK_THROWS_WITH(cued("{at: 900, do: set, key: populations.pilchard.sped, value: 1}"),
                    has_text("did you mean 'speed'?"));
  CHECK_THROWS_WITH(cued("{at: 900, do: set, key: populations.pilchard.speed, value: -1}"), has_text("scene.yaml:7:"));
  CHECK_THROWS_WITH(cued("{at: 1, do: set, key: step_rate, value: 10}"), has_text("is fixed for the whole take"));
  CHECK_THROWS_WITH(cued("{at: 1, do: set, key: environment.water.glow, value: 1}"), has_text("that the scene has"));
  CHECK_THROWS_WITH(cued("{at: 1, do: set, key: grade.exposure}"), has_text("takes a key and a value"));
  CHECK_THROWS_WITH(cued("{at: 1, do: sett}"), has_text("did you mean 'set'?"));
}

TEST_CASE("the reference manual matches the parameter tables") {
  std::string text =
      "# Reference\n\nEvery key of every file. This page is generated from the parameter tables; "
      "[architecture.md](architecture.md) says how.\n\n";
  const auto add = [&](const std::string& title, auto described) {
    config::Table table;
    described.describe(table);
    text += config::manual(title, table);
  };
  add("Scene files", job::Scene{});
  add("Seed files", job::SeedFile{});
  add("Delivery files: type video", media::VideoDelivery{});
  add("Delivery files: type sequence", media::SequenceDelivery{});
  add("Golden suites", job::Suite{});
  text.pop_back();
  const Path fresh = Path(THRONG_PROGRAM).parent_path() / "reference.md";
  write_file(fresh, text);
  INFO("to bring it up to date, copy " << fresh << " to docs/");
  CHECK((read_file(THRONG_ROOT "/docs/reference.md") == text));
}

}  // namespace throng
