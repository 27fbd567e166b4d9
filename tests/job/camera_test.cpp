#include <nlohmann/json.hpp>

#include "job/stager.h"
#include "support/frenzy.h"
#include "support/runs.h"

namespace throng::job {
namespace {

const std::string following =
    "camera={follow: {population: dolphins, id: 2}, position: [0.7, 0.6, -2.6], smoothing: 4, highest: -0.4}";

struct Ride {
  // Metres, and radians of the view, a second squared.
  float fiercest_jolt = 0;
  float fiercest_swing = 0;
  float greatest_tilt = 0;
};

// Calls visit(camera, player) on every frame.
template <typename Visit>
Ride ride(const Take& take, int frames, const Visit& visit) {
  Player player(take);
  std::vector<stage::Camera> cameras;
  Ride found;
  for (int frame = 0; frame < frames; ++frame) {
    player.advance_to(frame / 50.0);
    cameras.push_back(player.rig().camera(take.scene().camera, player.world(), frame / 50.0));
    visit(cameras.back(), player);
    const Mat3 axes = cameras.back().orientation();
    found.greatest_tilt = std::max({found.greatest_tilt, std::abs(axes[0].y), std::abs(axes[2].y)});
    if (frame < 10) continue;
    const stage::Camera& middle = cameras[frame - 5];
    const stage::Camera& first = cameras[frame - 10];
    found.fiercest_jolt = std::max(
        found.fiercest_jolt, 100 * glm::length(cameras.back().position - 2.0F * middle.position + first.position));
    found.fiercest_swing = std::max(
        found.fiercest_swing, 100 * glm::length(axes[2] - 2.0F * middle.orientation()[2] + first.orientation()[2]));
  }
  return found;
}

}  // namespace

TEST_CASE("a keyframed camera meets its keys, rests between equal ones, and never jerks") {
  const Take take = test::take_of(R"(camera:
  look_at: [0, 0, -1000]
  keys: [{at: 1, position: [0, 0, 0]}, {at: 3, position: [2, 0, 1]}, {at: 6, position: [3, 0, 5]}, {at: 8, position: [3, 0, 5]}])");
  const stage::CameraPlan& plan = take.scene().camera;
  CHECK(plan.at(0).position == Vec3(0));
  CHECK(glm::length(plan.at(3).position - Vec3(2, 0, 1)) < 1e-5F);
  CHECK(glm::length(plan.at(7).position - Vec3(3, 0, 5)) < 1e-5F);
  CHECK(glm::length(plan.at(3.05).position - plan.at(2.95).position) > 0.05F);
  // In straight lines, the first key alone would be a jolt of 11.
  CHECK(ride(take, 450, [](const stage::Camera& /*camera*/, const Player& /*player*/) {}).fiercest_jolt < 3);
}

TEST_CASE("a tracking camera stays with the ball, gently and level, and nothing swims into its lens") {
  const Take take = test::frenzy(test::all_predators, 1, false, {"populations.pilchard.count=2000"});
  Box heights;
  float nearest = infinity;
  const Ride found = ride(take, 3000, [&](const stage::Camera& camera, const Player& player) {
    heights.grow(camera.position);
    REQUIRE(std::abs(camera.position.y - player.world().company().named("pilchard").center.y) < 3);
    for (const auto& population : player.world().populations())
      for (const sim::Figure& figure : population.value->figures())
        nearest = std::min(nearest, glm::length(nearest_on_segment(figure.chain[0], figure.chain[3], camera.position) -
                                                camera.position) -
                                        figure.radius);
  });
  CHECK(heights.size().y > 1);
  CHECK(found.fiercest_jolt < 0.6F);
  CHECK(found.greatest_tilt < 1e-5F);
  CHECK(nearest > 0.1F);
}

TEST_CASE("a following camera keeps behind its creature's shoulder, level and under water") {
  const Take take = test::frenzy({"dolphins"}, 1, false, {"populations.pilchard.count=500", following});
  const Ride found = ride(take, 3000, [&](const stage::Camera& camera, const Player& player) {
    const Vec3 seen =
        (test::agents_of(player, "dolphins")[2].pose.placement.position - camera.position) * camera.orientation();
    REQUIRE(glm::length(seen) < 4);
    REQUIRE(-seen.z > 1.5F);
    REQUIRE(camera.position.y < -0.4F);
  });
  CHECK(found.greatest_tilt < 1e-5F);
  CHECK(found.fiercest_swing < 2.5F);
}

TEST_CASE("what a camera rides with does not blur") {
  const Take take = test::take_of(R"(
warm_up: 3
camera: {follow: {population: fish}, position: [0, 0, -1], smoothing: 1, shutter: 1}
populations: {fish: {type: flock, count: 1, speed: 6, speed_spread: 0, error: 0, level: 0}}
props: {rock: {shape: {type: box}}})");
  Player player(take);
  const stage::Snapshot snapshot = Stager(take).snapshot(take.scene(), 3, player);
  const auto blur = [&](size_t batch) {
    const stage::Instance& one = snapshot.batches[batch].instances[0];
    return glm::length(one.close.placement.position - one.open.placement.position);
  };
  CHECK(blur(0) < 0.002F);
  CHECK(blur(1) == Approx(0.2).margin(0.002));
}

TEST_CASE("clearance keeps a crowd off the lens, and leaves the far ones be") {
  const Take take = test::take_of("camera: {clearance: 0.5}\npopulations: {fish: {type: flock, count: 2000}}");
  Player player(take);
  const std::vector<sim::Agent> fish = player.agents_at(0)[0];
  const stage::Snapshot snapshot = Stager(take).snapshot(take.scene(), 0, player);
  for (size_t index = 0; index < fish.size(); ++index) {
    const Vec3 shown = snapshot.batches[0].instances[index].open.placement.position;
    REQUIRE(glm::length(shown) >= 0.5F);
    REQUIRE((glm::length(shown) < 1.001F || shown == fish[index].pose.placement.position));
  }
}

TEST_CASE("a camera changes neither the hash nor the checkpoints, and is the same from one") {
  const test::Folder folder;
  const std::vector<std::string> few{"boil-up",
                                     "--set",
                                     "warm_up=2",
                                     "--set",
                                     "populations.pilchard.count=500",
                                     "--set",
                                     "populations.anchovy.count=0",
                                     "--set",
                                     "populations.mackerel.count=0"};
  const auto run = [&](const std::string& command, const std::string& options, bool follow) {
    std::vector<std::string> words = test::throng_command(fmt::format("{} {} {}", command, join(few, " "), options));
    if (follow) words.insert(words.end(), {"--set", following});
    const test::Ran ran = folder.run(words);
    REQUIRE(ran.status == 0);
    return ran.out;
  };
  const auto hash = [&](bool follow) {
    return nlohmann::json::parse(run("simulate", "--seconds 16 --json --checkpoints c", follow))["hash"];
  };
  CHECK(hash(false) == hash(true));
  CHECK(folder.files().size() == 4);
  for (const bool follow : {false, true}) {
    run("render", "--frames 905 --scale 0.04 --overwrite -o cold.exr", follow);
    run("render", "--frames 905 --scale 0.04 --overwrite -o warm.exr --checkpoints c", follow);
    CHECK((folder.read("cold.exr") == folder.read("warm.exr")));
  }
}

}  // namespace throng::job
