#pragma once

#include <memory>

#include "job/frames.h"
#include "media/video.h"

namespace throng::job {

// One file, or one sequence of them.
class Output {
 public:
  struct Plan {
    FramePath path;
    std::shared_ptr<const media::Delivery> delivery;
    media::PixelFormat pixels;
    Rate fps;
    // Their timecode is that of frame 0.
    media::VideoTags tags;
    // The number in the name of frame 0's file.
    int64_t start_number;
    bool overwrite;
  };

  virtual ~Output() = default;
  // Given each of the frames, in order.
  virtual void write(int64_t frame, const media::Pixels& pixels) = 0;

  // Throws InputError if anything would stop the frames from being written, and adds to the remarks for the user.
  static std::unique_ptr<Output> open(const Plan& plan, const Frames& frames, std::vector<std::string>& remarks);
};

}  // namespace throng::job
