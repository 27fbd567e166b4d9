#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/files.h"
#include "base/math.h"
#include "base/rate.h"

// A video is written as segments that each stand alone, which are then joined without encoding them again.
namespace throng::media {

struct VideoFormat {
  Int2 size;
  Rate rate;
};

// Throws InputError if H.264 cannot hold the format.
void check_video(const Path& path, const VideoFormat& format);

class SegmentWriter {
 public:
  SegmentWriter(const Path& path, const VideoFormat& format);
  SegmentWriter(const SegmentWriter&) = delete;
  SegmentWriter& operator=(const SegmentWriter&) = delete;
  ~SegmentWriter();

  // From display_bytes().
  void add(std::span<const uint8_t> rgb);
  // Only now does the file appear.
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

void join_segments(const std::vector<Path>& segments, const Path& path, Rate rate);

}  // namespace throng::media
