#include "stage/camera.h"

#include "base/lists.h"

namespace throng::stage {
namespace {

// A smooth curve through the keys that have this value. It starts and ends at rest, and rests between equal keys.
std::optional<Vec3> along_keys(const std::vector<CameraPlan::Key>& all, std::optional<Vec3> CameraPlan::Key::* value,
                               double time) {
  std::vector<std::pair<double, Vec3>> keys;
  for (const CameraPlan::Key& key : all)
    if (key.*value) keys.emplace_back(key.at, *(key.*value));
  if (keys.empty()) return std::nullopt;
  if (time <= keys.front().first) return keys.front().second;
  if (time >= keys.back().first) return keys.back().second;
  const auto velocity = [&](size_t index) {
    if (index == 0 || index + 1 == keys.size()) return Vec3(0);
    const auto speed_from = [&](size_t from) {
      return (keys[from + 1].second - keys[from].second) / static_cast<float>(keys[from + 1].first - keys[from].first);
    };
    const Vec3 before = speed_from(index - 1);
    const Vec3 after = speed_from(index);
    // Leaning to the slower side keeps it from overshooting.
    return (before * glm::length(after) + after * glm::length(before)) /
           (glm::length(before) + glm::length(after) + 1e-12F);
  };
  size_t next = 1;
  while (keys[next].first < time) ++next;
  const auto span = static_cast<float>(keys[next].first - keys[next - 1].first);
  return hermite(keys[next - 1].second, velocity(next - 1) * span, keys[next].second, velocity(next) * span,
                 static_cast<float>(time - keys[next - 1].first) / span);
}

}  // namespace

Mat3 Camera::orientation() const {
  return look_at ? basis_along(normalize_or(position - *look_at, {0, 0, 1})) : Mat3(1);
}

void CameraPlan::Key::describe(config::Table& table) {
  table.add("at", at, "When the camera is there").range(0, 1e7).unit("s").required();
  table.add("position", position, "Where the eye is").range(-1e5, 1e5).unit("m");
  table.add("look_at", look_at, "The point straight ahead").range(-1e5, 1e5).unit("m");
}

void CameraPlan::Follow::describe(config::Table& table) {
  table.note_place(place);
  table.add("population", population, "Its population").required();
  table.add("id", id, "Which of them; those of the start are numbered from 0").range(0, 2e9);
}

void CameraPlan::describe(config::Table& table) {
  table.note_place(place);
  table.position("position", position, "Where the eye is").cueable();
  table.add("look_at", look_at, "The point straight ahead")
      .range(-1e5, 1e5)
      .unit("m")
      .by_default("along -Z, or the way that a followed creature goes")
      .cueable();
  table.add("shutter", shutter, "Share of a frame for which it is open; 0 is no motion blur").range(0, 1).cueable();
  table.group("keys", keys, "Moves those two points on a smooth curve, in place of the values above");
  table.add("track", track, "A population; the points are then measured from its center");
  table.group("follow", follow, "A creature; the points are then measured from it, with +Z the level way that it goes");
  table.add("smoothing", smoothing, "Time over which that center, or that creature's course, is averaged")
      .range(0, 10)
      .unit("s");
  table.add("highest", highest, "A height that the eye eases away from, to keep it under water")
      .range(-1e5, 1e5)
      .unit("m");
  table.add("clearance", clearance, "Creatures are nudged this far from the eye, in the picture alone")
      .range(0, 100)
      .unit("m")
      .cueable();
  table.add("flatten", flatten, "Takes away perspective but keeps the framing at look_at; at 1, rays are parallel")
      .range(0, 1)
      .cueable();
  table.check("flatten", [this] { return flatten > 0 && !at(0).look_at ? "needs a look_at" : ""; });
  table.check("look_at", [this] { return look_at == position ? "must differ from the camera's position" : ""; });
  table.check("follow", [this] { return track && follow ? "cannot be given with track" : ""; });
  table.check("keys", [this] { return fault_in_order(keys); });
}

Camera CameraPlan::at(double time) const {
  Camera camera{along_keys(keys, &Key::position, time).value_or(position), along_keys(keys, &Key::look_at, time),
                flatten};
  if (!camera.look_at) camera.look_at = look_at;
  if (!camera.look_at && follow) camera.look_at = camera.position + Vec3(0, 0, 1);
  return camera;
}

}  // namespace throng::stage
