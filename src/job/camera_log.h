#pragma once

#include "job/log_file.h"
#include "job/player.h"

namespace throng::job {

// The camera's moves as a .chan file, which Nuke, Houdini and Blender read: a line a frame, with its number, position
// and rotations about X, Y and Z, and for a plain perspective layout the vertical field of view.
class CameraLog {
 public:
  // It lies beside the files of an --export pattern. Throws InputError.
  CameraLog(const std::string& pattern, const Take& take, const Frames& frames, Replace replace, std::FILE* messages);

  // False if the file is there already.
  bool wanted() const { return file_.wanted(); }
  // Each of the frames in turn, when the player has come to it.
  void add(int64_t frame, const Player& player);
  void finish() { file_.finish(); }

 private:
  LogFile file_;
  std::string field_of_view_;
  double yaw_ = 0;
};

}  // namespace throng::job
