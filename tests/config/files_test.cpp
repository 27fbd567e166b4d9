#include "job/deliveries.h"
#include "shape/ply.h"
#include "support/runs.h"
#include "support/scenes.h"
#include "support/spelling.h"

namespace throng {
namespace {

using test::check_refused;

std::string recipe(const Path& scene, const std::optional<std::string>& seed = {},
                   const std::optional<std::string>& layout = {}) {
  return test::recipe_of({scene, seed, layout, {}, {}});
}

// The ways in which editors save the same text.
std::vector<std::string> savings(const std::string& text) {
  const std::string windows = replaced(text, "\n", "\r\n");
  return {windows,
          "\xef\xbb\xbf" + windows,
          test::utf16(windows, std::endian::little),
          test::utf16(text, std::endian::big),
          replaced(text, "\n", "  \n\n"),
          std::string(trim(text)),
          replaced(text, "\n", "\r"),
          "%YAML 1.2\n---\n" + text + "...\n",
          "---\n" + text + "---\n",
          replaced(text, ": ", ":\t")};
}

const std::string clean_scene = R"(# Un banc, près du récif.
warm_up: 0
step_rate: 100
layout: hd
environment: {water: {type: ii, surface: 100000}}
populations:
  "maquereau doré":
    type: flock
    count: 200
    body: {length: 0.25, markings: {back: "#0b2a3a"}}
    behaviors: [{type: school}]
  sprat:
    type: flock
    count: 100
    body: {length: 0.25, markings: {back: "#0b2a3a"}}
)";

}  // namespace

TEST_CASE("a scene as people save and spell it is the same take") {
  const test::Folder folder;
  const std::string clean = recipe(folder.write("clean.yaml", clean_scene));
  const uint64_t hash = test::hash_at(job::Take({folder / "clean.yaml", {}, {}, {}, {}}), 0.1);
  std::vector<std::string> variants = savings(clean_scene);
  const std::string body = R"(body: {length: 0.25, markings: {back: "#0b2a3a"}})";
  for (const auto& [plain, spelt] : std::vector<std::pair<std::string, std::string>>{{"100000", "1e5"},
                                                                                     {"100000", "100_000"},
                                                                                     {"100000", "1.0E+5"},
                                                                                     {"count: 100", "count: 0100"},
                                                                                     {"count: 100", "count: 1e2"},
                                                                                     {"count: 100", "count: '100'"},
                                                                                     {"count: 100", "count: +100.0"},
                                                                                     {"0.25", ".25"},
                                                                                     {"#0b2a3a", "#0B2A3A"},
                                                                                     {"type: ii", "type: II"},
                                                                                     {"layout: hd", "layout: HD"},
                                                                                     {"flock", "Flock"},
                                                                                     {"school", "SCHOOL"}})
    variants.push_back(replaced(clean_scene, plain, spelt));
  variants.push_back(replaced(replaced(clean_scene, "doré\":", "doré\": &fish"),
                              "type: flock\n    count: 100\n    " + body,
                              "<<: *fish\n    count: 100\n    behaviors: []"));
  for (const std::string& variant : variants) {
    CAPTURE(variant);
    const Path file = folder.write("scènes d'été/mon banc.yaml", variant);
    CHECK(recipe(file) == clean);
    CHECK(test::hash_at(job::Take({file, {}, {}, {}, {}}), 0.1) == hash);
  }
}

TEST_CASE("seeds, layouts, deliveries and placements are the same however they are saved") {
  const test::Folder folder;
  const Path scene = folder.write("a.yaml", clean_scene);
  const auto same_for_all = [&](const std::string& text, const auto& meaning) {
    const auto clean = meaning(folder.write("clean", text));
    for (const std::string& variant : savings(text)) {
      CAPTURE(variant);
      CHECK(meaning(folder.write("variant", variant)) == clean);
    }
  };
  same_for_all("seed: 7\nset:\n  populations.maquereau doré.count: 9\n",
               [&](const Path& file) { return recipe(scene, file); });
  same_for_all(read_file(THRONG_ROOT "/presets/layouts/lobby-l.yaml"),
               [&](const Path& file) { return recipe(scene, {}, file); });
  same_for_all(read_file(THRONG_ROOT "/presets/delivery/h264.yaml"),
               [](const Path& file) { return job::load_delivery(file)->settings.at("options").text; });
  const std::string ply =
      "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\nend_header\n1 2 "
      "3\n";
  for (size_t way = 0; way < 6; ++way)
    CHECK(shape::read_placements(folder.write("a.ply", savings(ply)[way])).at(0).position == Vec3(1, 2, 3));
}

TEST_CASE("a locale with a decimal comma changes nothing") {
  const test::Folder folder;
  folder.write("rock.obj", "v 0.5 0 -2\nv 0 0.5 -2\nv -0.5 0 -2\nf 1 2 3\n");
  folder.write("a.yaml", clean_scene + "props: {rock: {model: rock.obj}}\n");
  REQUIRE(folder.run({"localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"}).status == 0);
  const auto in_german = [&](const std::vector<std::string>& command) {
    std::vector<std::string> whole{"env", "LOCPATH=" + (folder / "").string(), "LC_ALL=de_DE.UTF-8"};
    whole.insert(whole.end(), command.begin(), command.end());
    return folder.run(whole);
  };
  REQUIRE(in_german({"locale", "decimal_point"}).out == ",\n");
  const std::string job = "render a.yaml --frames 2 --scale 0.05 --quality draft --fps 29.97 ";
  test::done(folder, job + "-o c.exr -o c.mp4");
  REQUIRE(in_german(test::throng_command(job + "-o de.exr -o de.mp4")).status == 0);
  CHECK((folder.read("c.exr") == folder.read("de.exr")));
  CHECK((folder.read("c.mp4") == folder.read("de.mp4")));
}

TEST_CASE("what is ambiguous, or past a limit, is refused with its cause") {
  const test::Folder folder;
  std::string bomb = "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n";
  for (int level = 1; level < 10; ++level)
    bomb += fmt::format("a{0}: &a{0} [{1}]\n", level, join(std::vector(10, fmt::format("*a{}", level - 1))));
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"environment:\n  sun:\n    color: #ff8800\n", "needs its quotes"},
           {"environment:\n  sky: {color: #101830}\n  sun: {}\n", "the color in line 2 needs its quotes"},
           {"camera: {shutter: 0.5\nfps: 30\n", "a closing bracket is missing"},
           {"duration:8\nfps: 30\n", "a colon with no space after it"},
           {"duration: 1,5\n", "decimals take a point"},
           {"camera: {shutter: 0,5}\n", "decimals take a point"},
           {"camera:\n\tshutter: 0.5\n", "not tabs"},
           {"duration: 1\n---\nduration: 2\n", "a second YAML document"},
           {"duration: " + std::string(100, '[') + std::string(100, ']'), "nested too deeply"},
           {"duration: " + std::string(100000, '['), "nested too deeply"},
           {"duration:\u00a01\nfps: 30\n", "no-break space"},
           {"```yaml\nduration: 1\n```\n", "backticks"},
           {",", "belongs to no value"},
           {"duration: &a [*a]", "contains itself"},
           {bomb, "expands to over"},
           {"populations: {a: {type: flock, count: 1e9}}", "must be from 0 to 50000000"},
           {"{duration: 1e6, fps: 1000}", "past the limit of 20000000 frames"},
           {"layout: {size: [1000000, 10]}", "must be from 1 to"}}) {
    folder.write("a.yaml", text);
    check_refused(folder, "check a.yaml", message);
  }
  check_refused(folder, "check /dev/zero", "past the limit of 64 MB");
}

TEST_CASE("a job that is past the memory there is gets refused before it starts") {
  const test::Folder folder;
  std::string crowd = "populations:\n";
  for (int flock = 0; flock < 1000; ++flock) crowd += fmt::format("  f{}: {{type: flock, count: 5e7}}\n", flock);
  folder.write("crowd.yaml", crowd);
  check_refused(folder, "simulate crowd.yaml", "lower its count of 50000000000");
  folder.write("later.yaml", "props: {a: {shape: {type: box}, scatter: {count: 1e7}, copies: 1e5}}");
  check_refused(folder, "render later.yaml -o a.mp4", "lower its count of");
  check_refused(folder, "simulate later.yaml", "lower its count of");
  // The simulation holds no props but those that are solid.
  check_refused(folder, "render later.yaml --set props.a.solid=false -o a.mp4", "lower its count of");
  CHECK(folder.throng("simulate later.yaml --set props.a.solid=false --set warm_up=0 --seconds 0").status == 0);
}

TEST_CASE("a file that extends another is that one with its own keys laid over") {
  const test::Folder folder;
  folder.write("base/rock.obj", test::cube_model());
  folder.write("base/venue.yaml", "{extends: lobby-l, eye: [1, 2, 3], without: screens.short}");
  folder.write("base/base.yaml", R"(
layout: venue.yaml
camera: {position: [0, 0, 6]}
props: {rock: {model: rock.obj}}
populations:
  a: {type: flock, count: 5, material: {type: silvery, mirror: 0.5}, behaviors: [{type: school}, {type: centroid}]}
  b: {type: flock, behaviors: [{type: school}]}
  c: {type: flock}
)");
  folder.write("middle.yaml",
               "extends: base/base.yaml\nwithout: [populations.c, populations.a.behaviors.school]\ncamera:\n");
  const Path last = folder.write("last.yaml", R"(
extends: middle.yaml
populations:
  a: {speed: 2, material: {type: matte}}
  b: {behaviors: [{type: boids}]}
  d: {type: flock}
)");
  const Path flat = folder.write("base/flat.yaml", R"(
layout: {extends: lobby-l, eye: [1, 2, 3], without: [screens.short]}
camera: {position: [0, 0, 6]}
props: {rock: {model: rock.obj}}
populations:
  a: {type: flock, count: 5, speed: 2, material: {type: matte}, behaviors: [{type: centroid}]}
  b: {type: flock, behaviors: [{type: boids}]}
  d: {type: flock}
)");
  CHECK(recipe(last) == recipe(flat));
  CHECK_THAT(recipe(last), has_text("layout.screens: long\n"));
  CHECK(recipe(folder.write("boil-up.yaml", "extends: boil-up")) == recipe("boil-up"));
  const job::DeliveryPtr delivery =
      job::load_delivery(folder.write("d.yaml", "{extends: hap-q, options: {chunks: 8}}"));
  CHECK(delivery->settings.at("options").text == "{format: hap_q, chunks: 8}");

  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"extends: loop.yaml", "extends itself"},
           {"extends: boilup", "a.yaml:1:10: 'boilup' is neither a file nor a shipped scene; did you mean 'boil-up'?"},
           {"extends: [boil-up, riders]", "the name or path of one scene"},
           {"{extends: boil-up, without: populations.wale}", "did you mean 'whale'?"},
           {"without: populations.whale", "'without' beside it"},
           {"extends: bait-ball\nenvironment:\n  sun:\n    color: #ff8800", "needs its quotes"}}) {
    folder.write("loop.yaml", "extends: a.yaml");
    folder.write("a.yaml", text);
    check_refused(folder, "simulate a.yaml", message);
  }
}

}  // namespace throng
