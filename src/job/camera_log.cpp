#include "job/camera_log.h"

#include "base/process.h"

namespace throng::job {
namespace {

Path path_for(const std::string& pattern, const Frames& frames) {
  return FramePath(pattern).with("{population}", "camera").at(0).parent_path() /
         fmt::format("camera.{}-{}.chan", frames.front(), frames.back());
}

Recipe recipe_for(const Take& take, const Frames& frames) {
  Recipe recipe = take.recipe(Take::Concern::motion);
  const Recipe all = take.recipe(Take::Concern::all);
  for (const auto& [key, value] : all.values) {
    if (key.starts_with("camera") || key.starts_with("layout") || key == "fps") recipe.put(key, value);
    if (key.starts_with("cue") && value.starts_with("camera")) recipe.put(value, "cued");
  }
  recipe.put("--frames", frames_text(frames));
  recipe.put("build", program_build());
  return recipe;
}

std::string field_of_view(const Take& take) {
  if (take.inputs(Take::Concern::all).values["layout.type"] != "perspective") return "";
  const layout::Panel panel = take.scene().layout->build(1).screens[0].panels[0];
  const auto toward = [&](double down) {
    const layout::Pixel pixel =
        layout::Pixel(panel.window.origin) + layout::Pixel(panel.window.size) * layout::Pixel(0.5, down);
    return glm::normalize(panel.projection->sight(pixel).direction);
  };
  return fmt::format("\t{:.6f}", std::acos(glm::dot(toward(0), toward(1))) / layout::degree);
}

}  // namespace

CameraLog::CameraLog(const std::string& pattern, const Take& take, const Frames& frames, Replace replace,
                     std::FILE* messages)
    : file_(FramePath(path_for(pattern, frames)), recipe_for(take, frames), replace, messages),
      field_of_view_(field_of_view(take)) {}

void CameraLog::add(int64_t frame, const Player& player) {
  if (!file_.wanted()) return;
  const double time = player.take().scene().fps.time_of(frame);
  const stage::Camera camera = player.rig().camera(player.take().scene_at(time).camera, player.world(), time);
  const layout::Turn turn(camera.orientation());
  // It never wraps round, or a player would spin the camera between two frames.
  yaw_ += std::remainder(std::atan2(-turn[0].z, turn[0].x) / layout::degree - yaw_, 360.0);
  file_.append(fmt::format("{}\t{:.6f}\t{:.6f}\t{:.6f}\t{:.6f}\t{:.6f}\t0{}\n", frame, camera.position.x,
                           camera.position.y, camera.position.z,
                           std::atan2(-turn[2].y, turn[1].y) / layout::degree + 0.0, yaw_, field_of_view_));
}

}  // namespace throng::job
