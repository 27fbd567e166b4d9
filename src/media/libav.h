#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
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

// Without its prefix, a name with a colon in it would be taken for a URL.
inline std::string url_of(const Path& file) { return "file:" + file.string(); }

// A video file with one stream.
Input open_input(const Path& file);

}  // namespace throng::media::libav
