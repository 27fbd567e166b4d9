#include <fmt/core.h>

#include "base/text.h"
#include "live/browser.h"
#include "support/catch.h"

namespace throng::test {
namespace {

size_t occurrences(const std::string& text, const std::string& part) {
  return (text.size() - replaced(text, part, "").size()) / part.size();
}

// Plays until a time, and pauses. Space does both.
void play_past(const Browser& page, const Running& throng, double time) {
  page.type(" ");
  throng.state_when("the time", [&](const Json& state) { return state.at("time") > time; });
  page.wait_for("document.querySelector('#play[aria-pressed=true]')");
  page.type(" ");
  page.wait_for("document.querySelector('#play[aria-pressed=false]')");
}

}  // namespace

TEST_CASE("a take played in a browser replays to the hash that the page showed", "[live][browser]") {
  const Folder folder;
  folder.write("belt.yaml", belt_scene);
  const Running throng(folder, "belt.yaml");
  const Browser page(throng.address());
  page.wait_for_text("#meter", "final");
  CHECK(page.evaluate("document.querySelector('#picture').getContext('2d').getImageData(400, 300, 1, 1).data[3]") ==
        255);

  page.drag("[data-key='populations.parade.belt.speed'] input[type=range]", 0.3, 0.7);
  page.wait_for_text("#last-cue", "belt.speed");
  play_past(page, throng, 2);
  page.click("#picture", 0.3);
  page.wait_for_text("#last-cue", "do: spawn, who: parade, x: -");
  play_past(page, throng, throng.get("state").at("time").get<double>() + 0.3);

  page.click("#scrub", 0.1);
  page.wait_for_text("#saved", "starts a new take");
  CHECK(page.evaluate("trim.hidden") == false);
  page.click("#picture", 0.7);
  page.wait_for_text("#saved", "2 cues saved in belt-002.draft.yaml");
  page.type("1");
  page.wait_for_text("#last-cue", "do: group, who: parade, name: pair");
  play_past(page, throng, 1.5);
  page.click("#keep");
  page.wait_for_text("#kept-file", "takes/belt-002.yaml");

  const std::string hash = page.text_of("#kept-hash");
  CHECK(page.text_of("#hash") == hash);
  CHECK(replayed_hash(folder, "belt.yaml", "takes/belt-002.yaml") == hash);
  CHECK(page.text_of("#kept-command") == "throng render belt.yaml --seed takes/belt-002.yaml -o output/belt-002.mp4");
  const std::string kept = folder.read("takes/belt-002.yaml");
  CHECK(occurrences(kept, "belt.speed") == 1);
  CHECK(occurrences(kept, "do: spawn") == 1);
  CHECK(occurrences(kept, "x: -") == 0);
  CHECK(occurrences(folder.read("takes/belt-001.draft.yaml"), "x: -") == 1);
  CHECK(page.errors().empty());
}

TEST_CASE("names and errors from a scene are text on the page, and a mended scene plays on", "[live][browser]") {
  const Folder folder;
  const std::string name = "<img id=injected src=x>";
  const std::string scene = replaced(replaced(belt_scene, "parade", name), "pair", name);
  folder.write("belt.yaml", scene);
  const Running throng(folder, "belt.yaml");
  const Browser page(throng.address());
  CHECK(page.text_of("summary") == name);
  page.click("#buttons button");
  page.wait_for_text("#last-cue", name);

  folder.write("belt.yaml", scene + name + ": 1\n");
  page.wait_for_text("#error", "unknown key '" + name);
  play_past(page, throng, 0.2);
  folder.write("belt.yaml", scene + "seed: 77\n");
  page.wait_for("document.querySelector('#error').hidden && document.querySelector('#seed').value == 77");
  CHECK(page.evaluate("document.querySelector('#injected')").is_null());
  CHECK(page.errors().empty());
}

TEST_CASE("the page picks colors, orbits without a cue, restarts and loads", "[live][browser]") {
  const Folder folder;
  folder.write("belt.yaml", belt_scene);
  const Running throng(folder, "belt.yaml");
  const Browser page(throng.address());
  page.wait_for_text("#meter", "final");
  page.type("/sky color");
  const std::string picker = R"(document.querySelector("[data-key='environment.sky.color'] input"))";
  // The dialog itself is the browser's, and cannot be driven.
  page.evaluate(fmt::format("Object.assign({}, {{value: '#ff8000'}}).dispatchEvent(new Event('input'))", picker));
  page.wait_for_text("#last-cue", R"(key: environment.sky.color, value: "#ff8000")");

  page.click("#free");
  page.drag("#picture", 0.3, 0.6);
  page.click("#debug");
  CHECK(throng.state_when("the view", [](const Json& state) { return state.at("look").at("debug") == true; })
            .at("cues") == 1);

  page.click("#seed");
  page.type("2\n");
  page.wait_for(picker + ".value != '#ff8000'");
  CHECK(throng.get("desk").at("seed") == 12);
  page.evaluate("Object.assign(takes, {value: 'belt-001.draft.yaml'}).dispatchEvent(new Event('change'))");
  page.wait_for(picker + ".value == '#ff8000' && seed.value == 1");
  CHECK(page.errors().empty());
}

TEST_CASE("a slider for a count of up to fifty million moves round the count that there is", "[live][browser]") {
  const Folder folder;
  folder.write("room.yaml", room_scene);
  const Running throng(folder, "room.yaml");
  const Browser page(throng.address());
  const auto count_after = [&](const std::function<void()>& action) {
    const Json before = throng.get("state").at("values");
    action();
    const Json state = throng.state_when("a new count", [&](const Json& now) { return now.at("values") != before; });
    return state.at("values").at("populations.fish.count").at(0).get<double>();
  };
  const std::string row = "[data-key='populations.fish.count'] ";
  CHECK(count_after([&] { page.click(row + "input[type=range]", 0.5); }) == Approx(100).margin(5));
  // At its end, it goes on to cover more.
  CHECK(count_after([&] { page.click(row + "input[type=range]", 0.995); }) == Approx(200).margin(3));
  CHECK(count_after([&] { page.click(row + "input[type=range]", 0.75); }) == Approx(450).margin(20));
  CHECK(page.errors().empty());
}

}  // namespace throng::test
