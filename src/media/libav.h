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
#include "base/math.h"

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
using Converter = std::unique_ptr<SwsContext, void (*)(SwsContext*)>;

// Between pixel formats. The matrix and range are those of whichever is YUV.
Converter converter(Int2 size, AVPixelFormat from, AVPixelFormat to, AVColorSpace matrix, AVColorRange range);
bool is_rgb(AVPixelFormat format);
// Whether its frames may be stored out of order.
inline bool reorders(AVCodecID codec) { return (avcodec_descriptor_get(codec)->props & AV_CODEC_PROP_REORDER) != 0; }

std::string error_text(int code);

// Throws WorkError for a negative code, met while the file was being made.
void check(int code, const Path& file);

template <typename T>
T* allocated(T* pointer) {
  if (pointer == nullptr) throw std::bad_alloc();
  return pointer;
}

// Without its prefix, a name with a colon in it would be taken for a URL.
inline std::string url_of(const Path& file) { return "file:" + file.string(); }

// Throws InputError for a negative code.
void check_read(int code, const Path& file);

// Throws InputError.
Input open_input(const Path& file);

}  // namespace throng::media::libav
