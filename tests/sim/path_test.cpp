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
