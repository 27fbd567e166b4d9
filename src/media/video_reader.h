#pragma once

#include <memory>

#include "base/files.h"
#include "media/develop.h"

namespace throng::media {

// Decodes a video's frames in order. Throws InputError.
class VideoReader {
 public:
  explicit VideoReader(const Path& path);
  VideoReader(const VideoReader&) = delete;
  VideoReader& operator=(const VideoReader&) = delete;
  ~VideoReader();

  Rate rate() const;
  // Empty at the end.
  std::optional<Still> next();
  // Returns false at the end.
  bool skip();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

int64_t count_video_frames(const Path& path);

// Whether it opens as a video that names the program which wrote it, as throng's never do.
bool is_anothers_video(const Path& path);

}  // namespace throng::media
