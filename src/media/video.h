#pragma once

#include <memory>

#include "base/files.h"
#include "media/delivery.h"
#include "media/timecode.h"

// A video is written as segments that each stand alone, which are then joined without encoding them again.
// The extension of a path picks its container.
namespace throng::media {

struct VideoFormat {
  std::shared_ptr<const VideoDelivery> delivery;
  // Of the padded picture.
  PixelFormat pixels;
  Rate rate;
};

// What only the joined file says of itself.
struct VideoTags {
  // Of its first frame.
  std::optional<Timecode> timecode;
  // The degrees across and down of an equirectangular picture.
  std::optional<glm::dvec2> sphere;
  // The left eye is above the right.
  bool stereo = false;
};

// Throws InputError if the video cannot be written. Returns remarks on where it will differ from what was asked.
std::vector<std::string> check_video(const Path& path, const VideoFormat& format, const VideoTags& tags);

class SegmentWriter {
 public:
  SegmentWriter(const Path& path, const VideoFormat& format);
  SegmentWriter(const SegmentWriter&) = delete;
  SegmentWriter& operator=(const SegmentWriter&) = delete;
  ~SegmentWriter();

  void add(const Pixels& pixels);
  // Only now does the file appear.
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

void join_segments(const std::vector<Path>& segments, const Path& path, Rate rate, const VideoTags& tags);

}  // namespace throng::media
