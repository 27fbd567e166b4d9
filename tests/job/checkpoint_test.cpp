#include <nlohmann/json.hpp>

#include "config/yaml.h"
#include "job/shipped.h"
#include "support/runs.h"
#include "support/scenes.h"

namespace throng::job {
namespace {

using test::done;

struct Outcome {
  // Those that this run took itself.
  int64_t steps;
  std::string hash;
};

Outcome simulate(const test::Folder& folder, const std::string& options) {
  const auto result = nlohmann::json::parse(done(folder, "simulate quick.yaml --json --seconds 22 " + options).out);
  return {result["agent_steps"].get<int64_t>() / 12, result["hash"]};
}

void check_steps(const test::Folder& folder, const std::string& options, int64_t steps) {
  CAPTURE(options);
  const Outcome cached = simulate(folder, "--checkpoints c " + options);
  CHECK(cached.steps == steps);
  CHECK(cached.hash == simulate(folder, options).hash);
}

void check_late_frame(const test::Folder& folder, const std::string& take, const std::string& seconds,
                      const std::string& frame) {
  done(folder, fmt::format("render {} --frames {} --scale 0.1 -o cold.exr", take, frame));
  done(folder, fmt::format("simulate {} --seconds {} --checkpoints c", take, seconds));
  done(folder, fmt::format("render {} --frames {} --scale 0.1 -o warm.exr --checkpoints c", take, frame));
  CHECK((folder.read("cold.exr") == folder.read("warm.exr")));
}

// Adds a change of each number of the populations that checkpoints leave out.
std::vector<std::string> with_other_looks(const std::string& scene, const config::Settings& settings,
                                          std::vector<std::string> changed) {
  const auto kept = [&](const std::vector<std::string>& sets) {
    return test::shipped_take(scene, sets).inputs(Take::Concern::motion).fingerprint();
  };
  const auto usual = kept(changed);
  for (const auto& [key, setting] : settings) {
    if (setting.moves || setting.numbers.size() != 1 || !key.starts_with("populations")) continue;
    changed.push_back(fmt::format("{}={}", key, setting.whole ? setting.numbers[0] + 1 : setting.numbers[0] * 0.97));
    try {
      if (kept(changed) != usual) changed.pop_back();
    } catch (const InputError&) {
      changed.pop_back();
    }
  }
  return changed;
}

}  // namespace

TEST_CASE("checkpoints are keyed on the motion's inputs and the earlier cues alone") {
  const test::Studio folder;
  const auto cue = [&](double at, const std::string& key) {
    folder.write("cue.yaml", fmt::format("cues: [{{at: {}, do: set, key: {}, value: 2, over: 6}}]", at, key));
    return "--seed cue.yaml";
  };
  check_steps(folder, "", 440);
  check_steps(folder, "", 41);
  check_steps(folder,
              "--fps 50 --layout room --set camera.position=[1,2,3] --set populations.fish.material.roughness=0.9 "
              "--set populations.fish.body.markings.spots=3 --set duration=99",
              41);
  check_steps(folder, cue(1, "grade.exposure"), 41);
  check_steps(folder, cue(12, "populations.fish.speed"), 241);
  // The last state is within the ramp.
  check_steps(folder, cue(16, "populations.fish.speed"), 141);
  check_steps(folder, cue(16, "populations.fish.speed"), 41);
  check_steps(folder, "--seed 2", 440);
  check_steps(folder, "--set populations.fish.body.length=0.5", 440);
}

TEST_CASE("a damaged checkpoint is passed over and replaced") {
  const test::Studio folder;
  check_steps(folder, "", 440);
  const auto named = [&](const std::string& end) {
    const std::vector<std::string> files = folder.files();
    return *std::ranges::find_if(files, [&](const std::string& name) { return name.ends_with(end); });
  };
  std::string bytes = folder.read(named(".399.state"));
  bytes[200] ^= 1;
  folder.write(named(".399.state"), bytes);
  folder.write(named(".299.state"), folder.read(named(".99.state")));
  folder.write(named(".199.state"), "");
  check_steps(folder, "", 341);
  check_steps(folder, "", 41);
  CHECK_THAT(done(folder, "simulate quick.yaml --seconds 6 --checkpoints quick.yaml/c").err,
             has_text("without saving checkpoints"));
}

TEST_CASE("no parameter that checkpoints leave out can change the motion") {
  const std::map<std::string, size_t> few_looks{{"procession", 15}, {"butterflies", 10}, {"riders", 5}};
  for (const std::string& scene : shipped_names(scene_shelf)) {
    config::Settings settings;
    config::Node tree = load_named(scene_shelf, scene, {});
    std::erase_if(tree.children, [](const config::Node& child) { return child.key == "layout"; });
    std::vector<std::string> base{"warm_up=0"};
    // A procession's looks are in its characters.
    if (scene == "procession")
      base.insert(base.end(), {"populations.parade.characters.ada.height=1", "populations.parade.flow.gap=3",
                               "cues=[{at: 0, do: spawn, name: ada, x: 0}, {at: 1, do: sibling, x: 9}]"});
    for (const std::string& set : base) apply_set(tree, set);
    config::read<Scene>(tree, {"", &settings});
    for (const auto& [key, setting] : settings)
      if (key.ends_with(".count") && setting.moves && setting.numbers.at(0) > 50) base.push_back(key + "=50");
    const std::vector<std::string> changed = with_other_looks(scene, settings, base);
    CAPTURE(scene);
    CHECK(changed.size() > base.size() + (few_looks.contains(scene) ? few_looks.at(scene) : 20));
    CHECK(test::hash_at(test::shipped_take(scene, changed), 2) == test::hash_at(test::shipped_take(scene, base), 2));
  }
}

TEST_CASE("checkpoints know the whole shape of what is landed on") {
  const auto kept = [](const std::string& set) {
    return test::take_of(R"(
props: {post: {shape: {type: pillar}}, far: {shape: {type: pillar}}}
populations: {bugs: {type: flock, behaviors: [{type: land, props: [post]}]}}
)",
                         {set})
        .inputs(Take::Concern::motion)
        .fingerprint();
  };
  CHECK(kept("props.post.shape.flutes=5") != kept("props.post.shape.flutes=6"));
  CHECK(kept("props.far.shape.flutes=5") == kept("props.far.shape.flutes=6"));
}

TEST_CASE("a late frame has the same bytes from a checkpoint as from a cold start") {
  // Between two steps, just after a saved state.
  check_late_frame(test::Folder(),
                   "bait-ball --seed bait-ball-rush --set warm_up=1 --set populations.pilchard.count=500", "11", "599");
}

TEST_CASE("so has frame 18000 of boil-up", "[.soak]") { check_late_frame(test::Folder(), "boil-up", "300", "18000"); }

TEST_CASE("a take that no longer meets its pin fails, and renders nothing") {
  const test::Studio folder;
  folder.write("take.yaml", fmt::format("seed: 5\npin: {{at: 22, hash: {}}}", simulate(folder, "--seed 5").hash));
  const std::string job = "render quick.yaml --seed take.yaml --checkpoints c -o f.png --frames ";
  for (const std::string frame : {"0", "900"}) {
    const test::Ran ran = folder.throng(job + frame + " --set populations.fish.speed=1.01");
    CHECK(ran.status == 1);
    CHECK_THAT(ran.err, has_text("take.yaml:2:6: the take no longer plays as it did: its hash at 22 s is"));
    CHECK(!std::filesystem::exists(folder / "f.png"));
  }
  CHECK(folder.throng("simulate quick.yaml --seed take.yaml --seconds 30 --set warm_up=1").status == 1);
  done(folder, job + "3 --fps 24 --set camera.position=[0,1,5]");
  folder.write("take.yaml", "pin: {at: 1, hash: 12ab}");
  test::check_refused(folder, job + "0", "pin.hash must be 16 hexadecimal digits");
}

}  // namespace throng::job
