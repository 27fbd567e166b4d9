#include <nlohmann/json.hpp>

#include "config/yaml.h"
#include "job/author/file_kinds.h"
#include "support/runs.h"
#include "support/scenes.h"

namespace throng {
namespace {

using job::FileKind;
using test::check_refused;
using test::done;

constexpr std::array shipped_kinds{FileKind::scene, FileKind::seed, FileKind::layout, FileKind::delivery};

// As an editor takes it.
nlohmann::json json_of(const config::Node& node) {
  if (node.kind == config::Node::Kind::empty) return nullptr;
  if (node.kind == config::Node::Kind::scalar) {
    const nlohmann::json plain = nlohmann::json::parse(node.text, nullptr, false);
    return plain.is_number() || plain.is_boolean() ? plain : nlohmann::json(node.text);
  }
  nlohmann::json all = node.kind == config::Node::Kind::map ? nlohmann::json::object() : nlohmann::json::array();
  for (const config::Node& child : node.children) (all.is_object() ? all[child.key] : all[all.size()]) = json_of(child);
  return all;
}

test::Ran validate(const std::string& kind, const std::vector<config::Node>& trees) {
  const test::Folder folder;
  folder.write("schema.json", done(folder, "schema " + kind).out);
  std::vector<std::string> command{"jsonschema", "schema.json"};
  for (const config::Node& tree : trees)
    command.insert(command.end(), {"-i", folder.write(fmt::format("{}.json", command.size()), json_of(tree).dump())});
  return folder.run(command);
}

}  // namespace

TEST_CASE("list names every shipped file and kind, and says what each is") {
  const test::Folder folder;
  const std::string all = done(folder, "list").out;
  for (const FileKind kind : shipped_kinds)
    for (const std::string& name : job::shipped_names(*job::shelf_of(kind)))
      CHECK_THAT(all, has_text("\n  " + name + " "));
  for (const std::string_view line : split(all, '\n')) CHECK(!line.ends_with(' '));
  CHECK_THAT(all, has_text("Holds a flock together"));
  const std::string layouts = done(folder, "list Layouts").out;
  CHECK_THAT(layouts, has_text("A dome master\n"));
  CHECK_THAT(layouts, !has_text("boil-up"));
  check_refused(folder, "list layout", "did you mean 'layouts'?");
}

TEST_CASE("a new copy of each shipped scene is the same take, with its keys explained") {
  for (const std::string& scene : job::shipped_names(job::scene_shelf)) {
    CAPTURE(scene);
    const test::Folder folder;
    done(folder, "new " + scene + " show");
    CHECK(test::recipe_of({folder / "show/scene.yaml", {}, {}, {}, {}}) == test::recipe_of({scene, {}, {}, {}, {}}));
    CHECK_THAT(folder.read("show/scene.yaml"), has_text("# Length of the piece"));
    CHECK(folder.read("show/scene.yaml")
              .starts_with(split(read_file(job::shipped_file(job::scene_shelf, scene)), '\n')[0]));
  }
}

TEST_CASE("check shows the slips that are no errors") {
  const test::Studio folder;
  folder.write("a.yaml", R"(set: {grade.keys: [{at: 0, fade: 0}, {at: 1, exposure: 1}]}
cues:
  - {at: 0, do: set, key: grade.exposure, value: -5}
  - {at: 0, do: set, key: grade.saturation, value: 0}
  - {at: 20, do: set, key: camera.shutter, value: 0}
)");
  const std::string notes = done(folder, "check quick.yaml a.yaml --quick").out;
  CHECK_THAT(notes, has_text("a.yaml:3:27: this cue does nothing, since grade.exposure has keys"));
  CHECK_THAT(notes, !has_text("a.yaml:4:"));
  CHECK_THAT(notes, has_text("a.yaml:5:28: this cue comes after the end, at 4 s"));
  check_refused(folder, "check quick.yaml --loop-blend 9", "--loop-blend");
  folder.write("b.yaml", R"(screens:
  a: {center: [0, 1, -3], size: [4, 2], pitch: 2.5}
  b: {center: [5, 1, -3], size: [2000, 1000], width: 6, height: 2.5}
)");
  const std::string screens = done(folder, "check b.yaml").out;
  CHECK_THAT(screens, has_text("0.01 by 0.01 m at 2.5 mm") && has_text("6.00 by 2.50 m at 3 by 2.5 mm"));
}

TEST_CASE("a slip that would quietly give another job is refused") {
  const test::Studio folder;
  folder.write("a.yaml", "cues: [{at: 1, do: set, key: populations.fish.speed, value: 2}]");
  check_refused(folder, "simulate quick.yaml --seed a.yaml --seed 3", "add --set seed=N");
  CHECK(done(folder, "simulate quick.yaml --seed 2 --seed 3 --seconds 0").status == 0);
  for (const std::string path : {"{screens}.mp4", "{Screen}.mp4"})
    check_refused(folder, "render quick.yaml -o " + path, "write {screen}");
  folder.write("b.yaml", folder.read("a.yaml") + "\nduration: 4");
  check_refused(folder, "check quick.yaml b.yaml", "b.yaml:2:1: unknown key 'duration'");
  CHECK(suggest("north", {"south", "north wall"}) == "did you mean 'north wall'?");
}

TEST_CASE("new keeps a scene's files in reach and its text as text, and replaces nothing") {
  const test::Folder folder;
  folder.write("old/rock one.obj", test::cube_model());
  folder.write("old/a.yaml",
               "props:\n  # Mine.\n  \"a: #b\\nc\": {model: rock one.obj, material: {color: \"#ff8800\"}}\n");
  done(folder, "new old/a.yaml deep/er --layout lobby-l");
  CHECK(test::recipe_of({folder / "deep/er/scene.yaml", {}, {}, {}, {}}) ==
        test::recipe_of({folder / "old/a.yaml", {}, "lobby-l", {}, {}}));
  CHECK_THAT(folder.read("deep/er/scene.yaml"), has_text("  # Mine.\n"));
  check_refused(folder, "new bait-ball deep/er", "'deep/er/scene.yaml' already exists");
  check_refused(folder, "new baitball other", "did you mean 'bait-ball'?");
}

TEST_CASE("check gives every error of every file at once") {
  const test::Folder folder;
  folder.write("scene.yaml",
               "duration: long\nlayout: rom\npopulations:\n  a: {type: flock, cuont: 3, speed: -1, body: {type: fsh}}\n"
               "  b: {type: flock, behaviors: [{type: skool}, {type: centroid, weight: x}]}\n");
  folder.write("take.yaml", "seed: 3\ncues: [{at: -1, do: lunge}]\n");
  folder.write("venue.yaml", "screens: {a: {center: [0, 0], width: 2, height: 1, pitch: 10}}\n");
  folder.write("codec.yaml", "extends: h264\nmultiple: 2\n");
  const test::Ran ran = folder.throng("check scene.yaml take.yaml venue.yaml codec.yaml lost.yaml");
  CHECK(ran.status == 2);
  CHECK(ran.out.empty());
  const std::vector<std::string> faults{"scene.yaml:1:11: duration must", "did you mean 'count'?",
                                        "populations.a.speed must",       "did you mean 'fish'?",
                                        "did you mean 'school'?",         "behaviors.1.weight must",
                                        "take.yaml:2:13: cues.0.at must", "venue.yaml:1:23: screens.a.center must",
                                        "codec.yaml:2:11: multiple must", "there is no file 'lost.yaml'"};
  for (const std::string& fault : faults) CHECK_THAT(ran.err, has_text(fault));
  const std::string alone = folder.throng("check scene.yaml").err;
  CHECK_THAT(alone, has_text("did you mean 'room'?"));
  CHECK(std::ranges::count(alone, '\n') == 7);

  folder.write("cues.yaml",
               "cues: [{at: 1, do: feed}, {at: 2, do: set, key: grade.exposure, value: a},"
               " {at: 2, do: set, key: camera.shutter, value: b}]\n");
  const std::string cued = folder.throng("check bait-ball cues.yaml").err;
  for (const char* fault : {"no population here can feed", "not 'a'", "not 'b'"}) CHECK_THAT(cued, has_text(fault));
  check_refused(folder, "check bait-ball -o a.mp4 --scale 4", "cannot write 'a.mp4': H.264 level 6.2 stops at");
}

TEST_CASE("check passes every shipped file") {
  const test::Folder folder;
  for (const FileKind kind : shipped_kinds) {
    const std::vector<std::string> names = job::shipped_names(*job::shelf_of(kind));
    std::string paths;
    for (const std::string& name : names) {
      const Path copy = folder.write(name + ".yaml", read_file(job::shipped_file(*job::shelf_of(kind), name)));
      CHECK(job::kind_of_file(copy, {}) == kind);
      paths += ' ' + copy.filename().string();
    }
    const std::string said = done(folder, "check --quick" + paths).out;
    for (const std::string& name : names) CHECK_THAT(said, has_text(name + ".yaml: a "));
  }
}

TEST_CASE("check gives a good job's size, frames and disk, and leaves nothing behind") {
  const test::Studio folder;
  const std::string job = "quick.yaml --fps 25 --scale 2 --quality draft -o out/f.###.png";
  const std::string said = done(folder, "check " + job).out;
  CHECK(folder.all_files() == std::vector<std::string>{"quick.yaml"});
  CHECK_THAT(said, has_text("128x128 on 1 screen, with 12 agents"));
  CHECK_THAT(said, has_text("100 at 25 a second"));
  CHECK_THAT(said, has_text("  time    about "));
  done(folder, "render " + job);
  double kilobytes = 0;
  for (const std::string& name : folder.files()) kilobytes += static_cast<double>(folder.read(name).size()) / 1000;
  const std::string_view disk = "  disk    about ";
  REQUIRE_THAT(said, has_text(" kB for out/f.###.png"));
  CHECK(std::stod(said.substr(said.find(disk) + disk.size())) == Approx(kilobytes).epsilon(0.25));
}

TEST_CASE("a JSON Schema validator passes the shipped files, and fails those with slips") {
  for (const FileKind kind : shipped_kinds) {
    std::vector<config::Node> trees;
    for (const std::string& name : job::shipped_names(*job::shelf_of(kind)))
      trees.push_back(config::load_yaml(job::shipped_file(*job::shelf_of(kind), name)));
    const test::Ran ran = validate(job::file_kind_names()[static_cast<size_t>(kind)], trees);
    CAPTURE(ran.err.substr(0, 2000));
    CHECK(ran.status == 0);
  }
  CHECK(validate("suite", {config::load_yaml(THRONG_ROOT "/tests/golden/shipped.yaml")}).status == 0);
  const auto status = [](const std::string& yaml) { return validate("scene", {config::parse_yaml(yaml, "a")}).status; };
  CHECK(status("{extends: a, populations: {a: {type: FLOCK, count: 20_000}, b: {speed: 2}}}") == 0);
  for (const char* slip :
       {"durations: 3", "duration: -1", "populations: {a: {type: flock, behaviors: [{type: skool}]}}",
        "environment: {sun: {color: orange}}", "camera: {position: [0, 1]}"}) {
    CAPTURE(slip);
    CHECK(status(slip) == 1);
  }
}

}  // namespace throng
