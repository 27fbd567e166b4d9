#include "config/yaml.h"
#include "job/stager.h"
#include "support/catch.h"
#include "support/logo.h"
#include "support/scenes.h"

namespace throng::job {
namespace {

// Everything that a note on the look can touch, round populations that feel their surroundings.
const std::string looks = R"(
camera:
  look_at: [0, 0, -3]
  highest: 3
  keys: [{at: 1, position: [0, 0, 2], look_at: [0, 1, -3]}]
environment: {lamps: {key: {}}}
grade: {keys: [{at: 1, exposure: 1, temperature: 5000, tint: 0.1, saturation: 0.5, fade: 0.1}], ocio: {display: sRGB}}
overlays: {logo: {image: logo.png, color: [1, 0, 0], width: 0.2, until: 5}}
props:
  post: {shape: {type: pillar}, position: [0.5, 0, 0], material: {type: matte, texture: logo.png, palette: [[1, 0, 0]]}}
  a: {shape: &box {type: box, size: [0.1, 0.1, 0.1]}, material: {type: glossy}}
  b: {shape: *box, material: {type: sand}}
  c: {shape: *box, material: {type: stone}}
  d: {shape: *box, material: {type: banded}}
  e: {shape: *box, material: {type: checker}}
  f: {shape: *box, material: {type: painted, marks: [{}]}}
populations:
  fish:
    type: flock
    count: 20
    palette: [[0, 0, 1]]
    thin: {share: 0.5, region: {type: box}}
    behaviors: [{type: school}, {type: avoid, props: [post]}, {type: land, props: [post]}]
  parade: {type: procession, belt: {length: 6}, palette: [[0, 0, 1]], thin: {region: {type: cylinder}}}
)";

bool is_about_the_look(const std::string& key) {
  // These are where the water is, not how it looks.
  if (key == "environment.water.surface" || key == "environment.tank.center" || key == "environment.tank.size")
    return false;
  const std::array groups{"camera.", "environment.", "grade.", "overlays.", "render."};
  const std::array parts{".material.", ".thin.", ".palette", ".markings.", ".color", ".other"};
  return std::ranges::any_of(groups, [&](const char* group) { return key.starts_with(group); }) ||
         std::ranges::any_of(parts, [&](const char* part) { return key.contains(part); });
}

// Values of which at least one should be taken, and differ from the one that it has.
std::vector<std::string> other_values(const config::Setting& setting, const Path& picture) {
  std::vector<std::string> values{picture};
  for (const Vec2 change : {Vec2(0.9, 0), Vec2(1, 0.1), Vec2(1, 1), Vec2(1, -1)}) {
    std::vector<std::string> numbers;
    numbers.reserve(setting.numbers.size());
    for (const double number : setting.numbers) numbers.push_back(fmt::format("{}", number * change.x + change.y));
    if (!numbers.empty()) values.push_back(numbers.size() == 1 ? numbers[0] : "[" + join(numbers) + "]");
  }
  for (const char* word : {"true",   "false",  "none",    "tent",        "transparent", "camera",   "space",
                           "II",     "fish",   "[depth]", "[[0, 1, 0]]", "[main]",      "Rec.1886", "ACES",
                           "ACEScg", "sphere", "matte",   "glossy",      "parade",      "[{}]",     "{radius: 1}"})
    values.emplace_back(word);
  return values;
}

// Returns the keys for which no other value would do.
std::vector<std::string> check_every_look(const std::vector<std::string>& base, size_t least) {
  const test::Folder folder;
  test::write_logo(folder, 0xff0000);
  folder.write("other.png", folder.read("logo.png"));
  test::write_logo(folder);
  const auto take_with = [&](const std::string& set) {
    std::vector<std::string> sets = base;
    sets.push_back(set);
    return test::take_of(folder, looks, sets);
  };
  const Take usual = take_with(base[0]);
  config::Node tree = config::load_yaml(folder / "scene.yaml");
  for (const std::string& set : base) apply_set(tree, set);
  config::Settings settings;
  config::read<Scene>(tree, {"", &settings});
  const uint64_t hash = test::hash_at(usual, 0.5);
  const std::string fingerprint = usual.inputs(Take::Concern::all).fingerprint();
  std::vector<std::string> unchanged;
  size_t changed = 0;
  for (const auto& [key, setting] : settings) {
    const auto below = settings.lower_bound(key + ".");
    if (!is_about_the_look(key) || (below != settings.end() && below->first.starts_with(key + "."))) continue;
    unchanged.push_back(key);
    for (const std::string& value : other_values(setting, folder / "other.png")) {
      std::optional<Take> noted;
      try {
        noted = take_with(fmt::format("{}={}", key, value));
      } catch (const InputError&) {
        continue;
      }
      if (noted->inputs(Take::Concern::all).fingerprint() == fingerprint) continue;
      CAPTURE(unchanged.back(), value);
      CHECK(test::hash_at(*noted, 0.5) == hash);
      unchanged.pop_back();
      ++changed;
      break;
    }
  }
  CHECK(changed >= least);
  return unchanged;
}

const std::string crowd = R"(
camera: {position: [0, 0, 9], look_at: [5, 0, 9]}
populations: {fish: {type: flock, count: 1000, size_spread: 0, start: {radius: 4}, behaviors: [{type: centroid}]}}
)";

// By id, in each frame.
std::vector<std::map<uint32_t, shape::Placement>> shown(const Take& take, int64_t frames) {
  Player player(take);
  const Stager stager(take);
  std::vector<std::map<uint32_t, shape::Placement>> all(frames);
  for (int64_t frame = 0; frame < frames; ++frame) {
    const stage::Snapshot snapshot = stager.snapshot(take.scene_at(take.scene().fps.time_of(frame)), frame, player);
    for (const stage::Instance& instance : snapshot.batches[0].instances)
      all[frame][instance.id] = instance.open.placement;
  }
  return all;
}

float greatest_pop(std::vector<std::map<uint32_t, shape::Placement>> frames) {
  const auto size = [&](size_t frame, uint32_t id) { return frames[frame].contains(id) ? frames[frame][id].scale : 0; };
  float most = 0;
  for (size_t frame = 1; frame < frames.size(); ++frame)
    for (uint32_t id = 0; id < 1000; ++id) most = std::max(most, std::abs(size(frame, id) - size(frame - 1, id)));
  return most;
}

}  // namespace

TEST_CASE("no parameter of the camera, lights, materials, colors, grade or thinning changes the hash") {
  // What is left in each cannot go with the rest of that scene.
  CHECK(join(check_every_look({"environment.water={}", "camera.follow={population: fish}"}, 175)) ==
        "camera.track, environment.tank, grade.ocio.space, props.f.material.type");
  CHECK(join(check_every_look({"environment.tank={center: [0, 0, 0], size: [3, 3, 3], bubblers: [{}]}",
                               "populations.tangs={type: tank, count: 2}", "grade.ocio={space: ACEScct}"},
                              210)) ==
        "camera.follow, environment.water, grade.ocio.display, grade.ocio.view, props.f.material.type");
}

TEST_CASE("thinning hides its share, leaves the rest whole, and never pops") {
  const auto frames =
      shown(test::take_of(crowd, {"cues=[{at: 0.5, do: set, key: populations.fish.thin.share, value: 0.6},"
                                  "{at: 2.1, do: set, key: populations.fish.thin.share, value: 0.2}]"}),
            105);
  CHECK(frames[15].size() == 1000);
  CHECK(static_cast<double>(frames[60].size()) == Approx(400).margin(40));
  CHECK(static_cast<double>(frames[104].size()) == Approx(800).margin(40));
  for (const auto& entry : frames[60]) {
    CHECK(entry.second.scale == 1);
    CHECK(frames[104].contains(entry.first));
  }
  CHECK(greatest_pop(frames) < 0.05);
}

TEST_CASE("thinning keeps to its region, in the camera's axes if asked, and a body dwindles as it swims in") {
  // The camera's left is the scene's -Z.
  const auto frames = shown(test::take_of(crowd, {"populations.fish.thin={share: 1, axes: camera, region: "
                                                  "{type: box, center: [-59, 0, 0], size: [100, 100, 100]}}"}),
                            60);
  CHECK((frames[59].size() > 400 && frames[59].size() < 800));
  for (const auto& entry : frames[59]) {
    CHECK(entry.second.position.z > -0.5F);
    CHECK((entry.second.position.z < 0.5F || entry.second.scale == 1));
  }
  CHECK(greatest_pop(frames) < 0.07);
}

TEST_CASE("each seed in the page on client notes is sound") {
  const test::Folder folder;
  test::write_logo(folder);
  const std::string page = read_file(THRONG_ROOT "/docs/notes.md");
  const std::string fence = "```yaml\n";
  size_t seeds = 0;
  for (size_t at = 0; (at = page.find(fence, at)) != std::string::npos; ++seeds) {
    at += fence.size();
    const std::string seed = page.substr(at, page.find("```", at) - at);
    const std::string scene = seed.contains("logo.png") ? "bait-ball" : "boil-up";
    CAPTURE(seed);
    CHECK_NOTHROW(Take({scene, folder.write("seed.yaml", seed), {}, {}, {}}));
  }
  CHECK(seeds == 5);
}

TEST_CASE("every kind of population takes a palette") {
  const std::string population =
      GENERATE("{type: flock, count: 20, body: {type: shark}, start: {radius: 2}, material: {type: matte}}",
               "{type: tank, count: 6, body: {length: 1}}",
               "{type: procession, belt: {length: 6, width: 0, center: [0, -1, 0]}}");
  const media::Image image = test::render_frame(
      test::take_of(
          "warm_up: 8\nlayout: {type: perspective, size: [96, 64]}\ncamera: {position: [0, 0, 5]}\n"
          "render: {background: transparent}\nenvironment: {sky: {color: [1, 1, 1]}}\npopulations: {all: " +
              population + "}",
          population.starts_with("{type: tank")
              ? std::vector<
                    std::string>{"populations.all.palette=['#ff0000']",
                                 "environment.tank={size: [4, 3, 2], haze: 0, shafts: 0, absorption: [0, 0, 0]}"}
              : std::vector<std::string>{"populations.all.palette=['#ff0000']"}),
      render::Quality::draft);
  const Rgb mean = test::mean(image);
  CAPTURE(population);
  CHECK(mean.r > 4 * std::max(mean.g, mean.b));
  // A character's eyes stay white.
  if (population.starts_with("{type: procession"))
    CHECK(std::ranges::any_of(image.pixels, [](Rgb pixel) { return pixel.g > 0.4F; }));
}

}  // namespace throng::job
