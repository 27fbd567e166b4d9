#pragma once

#include <memory>

#include "job/frames.h"
#include "media/display.h"

namespace throng::job {

// A rendered frame. Outputs that want it for a display share one conversion.
class Picture {
 public:
  Picture(int64_t frame, media::Image image, media::Grade grade)
      : frame_(frame), image_(std::move(image)), grade_(grade) {}

  int64_t frame() const { return frame_; }
  const media::Image& linear() const { return image_; }
  const std::vector<uint8_t>& display();

 private:
  int64_t frame_;
  media::Image image_;
  media::Grade grade_;
  std::vector<uint8_t> display_;
};

// One `-o`.
class Output {
 public:
  struct Plan {
    Frames frames;
    Int2 size;
    Rate fps;
    bool overwrite;
  };

  virtual ~Output() = default;
  // Given each planned frame, in order.
  virtual void write(Picture& picture) = 0;

  // The extension picks the format. Throws InputError if anything would stop the frames from being written.
  static std::unique_ptr<Output> open(const Path& path, const Plan& plan);
};

}  // namespace throng::job
