#include <nlohmann/json.hpp>

#include "support/catch.h"
#include "support/frenzy.h"
#include "support/played.h"
#include "support/runs.h"

namespace throng::sim {
namespace {

using test::done;

std::string text_of(Vec3 point) { return fmt::format("[{}, {}, {}]", point.x, point.y, point.z); }

std::string path_cue(const std::string& who, const std::vector<Waypoint>& waypoints) {
  std::vector<std::string> items;
  items.reserve(waypoints.size());
  for (const Waypoint& each : waypoints)
    items.push_back(fmt::format("{{at: {}, position: {}}}", each.at, text_of(each.position)));
  return fmt::format("cues=[{{at: 2, do: path, {} through: [{}]}}]", who, join(items));
}

struct Swim {
  float worst_miss = 0;
  float fastest = 0;
  float slowest = infinity;
  // In degrees a second.
  float sharpest = 0;
};

Swim swim_through(job::Take take, const std::string& population, const std::vector<Waypoint>& waypoints) {
  test::Played played(std::move(take));
  const auto agent = [&] { return played.agents(played.world().company().index_of(population)).at(0); };
  played.play_to(2);
  Swim swim;
  Agent last = agent();
  const auto rate = static_cast<float>(played.scene().world.step_rate);
  for (const Waypoint& waypoint : waypoints) {
    played.play_to(waypoint.at, [&] {
      const shape::Placement before = std::exchange(last, agent()).pose.placement;
      const float speed = glm::length(last.pose.placement.position - before.position) * rate;
      const Vec3 turn = last.pose.placement.rotation * Vec3(0, 0, 1) - before.rotation * Vec3(0, 0, 1);
      swim.fastest = std::max(swim.fastest, speed);
      swim.slowest = std::min(swim.slowest, speed);
      swim.sharpest = std::max(swim.sharpest, glm::length(turn) * rate / radians(1));
    });
    swim.worst_miss = std::max(swim.worst_miss, glm::length(last.pose.placement.position - waypoint.position));
  }
  return swim;
}

const std::string herring = R"(
step_rate: 30
warm_up: 4
populations:
  fish:
    type: flock
    count: 400
    behaviors: [{type: school}, {type: centroid, weight: 0.5}]
)";

}  // namespace

TEST_CASE("the whale keeps its appointments, at a whale's pace") {
  for (int seed = 1; seed <= 8; ++seed) {
    const Key key(seed);
    const Vec3 first = (key.in_cube() - 0.5F) * Vec3(30, 6, 30) - Vec3(0, 9, 0);
    const Vec2 onward = key.with("onward").on_circle() * 14.0F;
    const std::vector<Waypoint> waypoints{{40 + 4.0 * seed, first},
                                          {48 + 4.0 * seed, first + Vec3(onward.x, 1, onward.y)}};
    const Swim swim = swim_through(test::frenzy({"whale", "sharks"}, seed, false,
                                                {"populations.pilchard.count=200", path_cue("who: whale,", waypoints)}),
                                   "whale", waypoints);
    CAPTURE(seed);
    // It cruises at 2 m/s, so it swims this far in a quarter of a second. It lunges at 3.6 m/s, turning 29 degrees/s.
    CHECK(swim.worst_miss < 0.5);
    CHECK(swim.fastest < 3.7);
    CHECK(swim.slowest > 0.8);
    CHECK(swim.sharpest < 30);
  }
}

TEST_CASE("one fish of a school goes through any waypoints on time") {
  for (int seed = 1; seed <= 20; ++seed) {
    std::vector<Waypoint> waypoints{{5, Key(seed).on_sphere() * 2.0F}};
    for (int more = 0; more < 4; ++more) {
      const Key key = Key(seed).with(more);
      const float seconds = key.between(1, 4);
      waypoints.push_back(
          {std::round(waypoints.back().at + seconds),
           waypoints.back().position + key.on_sphere() * (seconds * key.with("speed").between(0.3F, 2))});
    }
    CAPTURE(seed);
    CHECK(swim_through(test::take_of(herring, {"populations.fish.count=30", path_cue("id: 0,", waypoints)}), "fish",
                       waypoints)
              .worst_miss < 0.1);
  }
}

TEST_CASE("a flock's center goes through its waypoints, and it stays a flock") {
  const std::vector<Waypoint> waypoints{{12, {5, 0, 0}}, {20, {5, 2, -4}}, {26, {-3, 0, -4}}};
  test::Played played(test::take_of(herring, {path_cue("", waypoints)}));
  played.play_to(2);
  const double radius = measure(played.agents()).radius;
  for (const Waypoint& waypoint : waypoints) {
    played.play_to(waypoint.at);
    CHECK(glm::length(measure(played.agents()).center - waypoint.position) < 0.2);
    CHECK(measure(played.agents()).radius == Approx(radius).epsilon(0.5));
  }
  played.play_to(27);
  CHECK(played.events("waypoint").size() == 3);
}

TEST_CASE("a fish in a tank keeps its appointments too") {
  const Box water = test::shipped_take("aquarium").scene().world.tank.value();
  for (int seed = 1; seed <= 4; ++seed) {
    const std::vector<Waypoint> waypoints{{16, water.low + water.size() * Vec3(0.3F, 0.7F, 0.7F)},
                                          {23, water.low + water.size() * Vec3(0.7F, 0.65F, 0.7F)}};
    const job::Take take =
        test::shipped_take("aquarium", {"warm_up=0", path_cue("who: tangs, id: 0,", waypoints)}, seed);
    CAPTURE(seed);
    CHECK(swim_through(take, "tangs", waypoints).worst_miss <
          0.5F * take.scene().world.named("tangs", {}).body->spine().length);
  }
}

TEST_CASE("a path carries on bit for bit from any saved moment", "[determinism]") {
  const job::Take take = test::take_of(herring, {R"(cues=[
    {at: 1, do: path, through: [{at: 4, position: [2, 0, 0]}, {at: 7, position: [2, 1, 2]}]},
    {at: 0, do: path, id: 7, through: [{at: 8, position: [0, 0, 1]}, {at: 9, position: [1, 0, 1]}]}])"});
  std::string state = job::Player(take).world().save();
  for (int part = 1; part <= 25; ++part) {
    job::Player player(take);
    player.load(state);
    player.advance_to(0.4 * part);
    state = player.world().save();
  }
  CHECK(hash_bytes(state) == test::hash_at(take, 10));
  CHECK(hash_bytes(state) == 0x361413c8508e579f);
}

TEST_CASE("every frame before a path cue keeps its bytes") {
  const test::Studio folder;
  folder.write("path.yaml", "cues: [{at: 1, do: path, id: 3, through: [{at: 2, position: [1, 1, 2]}]}]");
  done(folder, "render quick.yaml --frames 0-29,45 -o a/##.exr");
  done(folder, "render quick.yaml --frames 0-29,45 -o b/##.exr --seed path.yaml");
  const auto same = [&](int frame) {
    return folder.read(fmt::format("a/{:02}.exr", frame)) == folder.read(fmt::format("b/{:02}.exr", frame));
  };
  for (int frame = 0; frame < 30; ++frame) CHECK(same(frame));
  CHECK(!same(45));
}

TEST_CASE("a bad path is refused, and one with nobody to take it is noted") {
  const auto cued = [](const std::string& scene, const std::string& cue) {
    return test::shipped_take(scene, {"cues=[{at: 3, do: path, " + cue + "}]"});
  };
  const std::string through = "through: [{at: 5, position: [9, 9, 9]}]";
  CHECK_THROWS_WITH(cued("bait-ball", "id: 1"), has_text("needs waypoints"));
  CHECK_THROWS_WITH(cued("bait-ball", "through: [{at: 2, position: [0, 0, 0]}]"), has_text("later than the cue"));
  CHECK_THROWS_WITH(cued("boil-up", through), has_text("'who' is missing"));
  CHECK_THROWS_WITH(cued("procession", "who: parade, " + through), has_text("keeps to its belt"));
  CHECK_THROWS_WITH(cued("aquarium", "who: tangs, " + through), has_text("give an id"));
  CHECK_THROWS_WITH(cued("aquarium", "who: tangs, id: 0, " + through), has_text("outside the tank"));
  const test::Studio folder;
  folder.write("path.yaml", "cues: [{at: 1, do: path, id: 99, " + through + "}]");
  CHECK_THAT(done(folder, "simulate quick.yaml --seed path.yaml").err, has_text("fish has no id 99"));
}

TEST_CASE("a creature that is sent to the place that locate gives is then seen at that pixel") {
  const std::string view = GENERATE("--layout lobby-l --screen short", "--layout dome-4k", "--layout equirect-360",
                                    "--layout led-concourse --screen two --set camera.flatten=0.8");
  const Int2 middle = view.contains("lobby") ? Int2(1152, 700) : Int2(view.find("led") == 9 ? 740 : 2048, 300);
  const test::Studio folder;
  folder.write("moving.yaml", "set: {camera.keys: [{at: 0, position: [0, 0, 4]}, {at: 20, position: [3, 1, 5]}]}");
  const auto place = [&](int aside, double time) {
    return std::string(
        trim(done(folder, fmt::format("locate quick.yaml --seed moving.yaml {} --pixel {},{} --distance 5 --at {}",
                                      view, middle.x + aside, middle.y, time))
                 .out));
  };
  folder.write("path.yaml", fmt::format("{}\ncues: [{{at: 0, do: path, id: 2, through: [{{at: 8, position: {}}}, "
                                        "{{at: 10, position: {}}}, {{at: 12, position: {}}}]}}]",
                                        folder.read("moving.yaml"), place(-300, 8), place(0, 10), place(300, 12)));
  const auto sightings = nlohmann::json::parse(
      done(folder, "locate quick.yaml --seed path.yaml --who fish --id 2 --seconds 12 --json " + view).out);
  CAPTURE(view, sightings.dump());
  CHECK(sightings.back()["event"] == "middle");
  CHECK(sightings.back()["time"].get<double>() == Approx(10).margin(0.15));
  CHECK(sightings.back()["pixel"][1].get<int>() == Approx(middle.y).margin(12));
}

TEST_CASE("locate says when a creature enters and leaves each screen, and refuses what it cannot answer") {
  const test::Studio folder;
  folder.write("path.yaml",
               "set: {populations.fish.count: 1, camera.position: [0, 0, 30]}\ncues: [{at: 0, do: path, through: "
               "[{at: 10, position: [-45, 0, 0]}, {at: 20, position: [-30, 0, 0]}, {at: 40, position: [0, 0, 0]}]}]");
  const auto sightings = nlohmann::json::parse(
      done(folder, "locate quick.yaml --seed path.yaml --layout led-concourse --who fish --seconds 39 --json").out);
  std::vector<std::string> told;
  for (const auto& each : sightings)
    if (each["time"] > 10) told.push_back(each["event"].get<std::string>() + " " + each["screen"].get<std::string>());
  CHECK(join(told) == "enters one, middle one, leaves one, enters two, middle two, leaves two, enters three");
  test::check_refused(folder, "locate quick.yaml", "give --distance");
  test::check_refused(folder, "locate quick.yaml --distance 3 --layout lobby-l", "the choices are long, short");
  test::check_refused(folder, "locate quick.yaml --distance 3 --pixel 65,3", "from 0 to 64");
  test::check_refused(folder, "locate quick.yaml --who fsh", "did you mean 'fish'");
  CHECK(folder.throng("locate quick.yaml --who fish --id 50").status == 1);
}

}  // namespace throng::sim
