#pragma once

#include "media/soundtrack.h"

namespace throng::media {

// FFmpeg's name for the container that a path's extension means. Throws InputError.
const char* container_of(const Path& path);

// Writes a file with one video stream, and the sound that its tags name.
class Muxer {
 public:
  // The container cannot hold the stream.
  struct Refusal : WorkError {
    using WorkError::WorkError;
  };

  // It writes to `draft`, and its messages name `target`.
  Muxer(Path target, const Path& draft, const AVCodecParameters& stream, Rate rate, const VideoTags& tags);

  // The packet's times are in frames.
  void write(AVPacket& packet);
  void finish();

 private:
  static void close(AVFormatContext** context);

  void write_sound(double until);

  Path target_;
  std::unique_ptr<Soundtrack> soundtrack_;
  AVRational frame_time_;
  std::unique_ptr<AVFormatContext, libav::Freer<AVFormatContext, close>> context_;
};

}  // namespace throng::media
