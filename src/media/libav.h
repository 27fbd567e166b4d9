#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libswscale/swscale.h>
}

#include <memory>

#include "base/files.h"

// Owners and error checks for FFmpeg's libraries.
namespace throng::media::libav {

template <typename T, void (*Free)(T**)>
struct Freer {
  void operator()(T* pointer) const { Free(&pointer); }
};

using Codec = std::unique_ptr<AVCodecContext, Freer<AVCodecContext, avcodec_free_context>>;
using Frame = std::unique_ptr<AVFrame, Freer<AVFrame, av_frame_free>>;
using Packet = std::unique_ptr<AVPacket, Freer<AVPacket, av_packet_free>>;
using Input = std::unique_ptr<AVFormatContext, Freer<AVFormatContext, avformat_close_input>>;

std::string error_text(int code);

// Throws WorkError for a negative code.
void check(int code, const Path& file);

template <typename T>
T* allocated(T* pointer) {
  if (pointer == nullptr) throw std::bad_alloc();
  return pointer;
}

// A video file with one stream.
Input open_input(const Path& file);

// Writes a file with one stream, which appears only when it is finished.
class Muxer {
 public:
  Muxer(const Path& file, const char* container, const AVCodecParameters& stream, AVRational rate);

  // The packet's times are in frames.
  void write(AVPacket& packet);
  void finish();

 private:
  static void close(AVFormatContext** context);

  Path target_;
  PendingFile file_;
  AVRational rate_;
  std::unique_ptr<AVFormatContext, Freer<AVFormatContext, close>> context_;
};

}  // namespace throng::media::libav
