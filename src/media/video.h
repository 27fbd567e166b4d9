#pragma once

#include <memory>

#include "base/pending.h"
#include "media/delivery.h"
#include "media/timecode.h"

// A video is written as segments that each stand alone, which are then joined without encoding them again.
// The extension of a file's target picks its container. It is for the caller to commit the file.
namespace throng::media {

struct VideoFormat {
  std::shared_ptr<const VideoDelivery> delivery;
  // Of the padded picture.
  PixelFormat pixels;
  Rate rate;
};

// A stretch of a sound file, in seconds.
struct Sound {
  Path file;
  double start = 0;
  double seconds = 0;
};

// What only the joined file says of itself.
struct VideoTags {
  // Of its first frame.
  std::optional<Timecode> timecode;
  // The degrees across and down of an equirectangular picture.
  std::optional<glm::dvec2> sphere;
  // The left eye is above the right.
  bool stereo = false;
  std::optional<Sound> sound{};
};

// Throws InputError if the video cannot be written. Returns remarks on where it will differ from what was asked.
std::vector<std::string> check_video(const Path& path, const VideoFormat& format, const VideoTags& tags);

class SegmentWriter {
 public:
  SegmentWriter(const PendingFile& file, const VideoFormat& format);
  SegmentWriter(const SegmentWriter&) = delete;
  SegmentWriter& operator=(const SegmentWriter&) = delete;
  ~SegmentWriter();

  void add(const Pixels& pixels);
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// `report` is told the share that is done.
void join_segments(const std::vector<Path>& segments, const PendingFile& file, Rate rate, const VideoTags& tags,
                   const std::function<void(double)>& report);

// Whether the extension is that of a container which throng writes.
bool names_a_video(const Path& path);

}  // namespace throng::media
