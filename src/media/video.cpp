#include "media/video.h"

#include "base/error.h"
#include "media/libav.h"

namespace throng::media {
namespace {

// x264's bytes change with its thread count.
constexpr int encoder_threads = 4;
// The most frames by which decoding runs ahead of display, with a pyramid of B-frames.
constexpr int reorder_delay = 2;
constexpr int longest_side = 16384;

libav::Codec open_encoder(const Path& path, const VideoFormat& format) {
  av_log_set_level(AV_LOG_QUIET);
  const AVCodec* x264 = avcodec_find_encoder_by_name("libx264");
  if (x264 == nullptr) throw InputError("cannot write '{}': this system's FFmpeg has no libx264", path.string());
  libav::Codec codec(libav::allocated(avcodec_alloc_context3(x264)));
  codec->width = format.size.x;
  codec->height = format.size.y;
  codec->framerate = {format.rate.frames, format.rate.seconds};
  codec->time_base = av_inv_q(codec->framerate);
  codec->sample_aspect_ratio = {1, 1};
  codec->pix_fmt = AV_PIX_FMT_YUV420P;
  codec->color_range = AVCOL_RANGE_MPEG;
  codec->colorspace = AVCOL_SPC_BT709;
  codec->color_primaries = AVCOL_PRI_BT709;
  codec->color_trc = AVCOL_TRC_BT709;
  codec->chroma_sample_location = AVCHROMA_LOC_CENTER;
  codec->thread_count = encoder_threads;
  codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_CLOSED_GOP;
  av_opt_set(codec->priv_data, "preset", "faster", 0);
  av_opt_set(codec->priv_data, "crf", "16", 0);
  // Stitchable keeps the headers the same in every segment. The AQ mode spends bits on dark gradients.
  av_opt_set(codec->priv_data, "x264-params", "stitchable=1:aq-mode=3", 0);
  if (const int code = avcodec_open2(codec.get(), x264, nullptr); code < 0)
    throw InputError("cannot write '{}': H.264 refuses {}x{} at {} frames a second: {}", path.string(), format.size.x,
                     format.size.y, format.rate.text(), libav::error_text(code));
  return codec;
}

libav::Muxer open_muxer(const Path& path, const AVCodecContext& codec) {
  const std::unique_ptr<AVCodecParameters, libav::Freer<AVCodecParameters, avcodec_parameters_free>> stream(
      libav::allocated(avcodec_parameters_alloc()));
  libav::check(avcodec_parameters_from_context(stream.get(), &codec), path);
  return {path, "mp4", *stream, codec.framerate};
}

}  // namespace

void check_video(const Path& path, const VideoFormat& format) {
  const Int2 size = format.size;
  if (size.x % 2 != 0 || size.y % 2 != 0)
    throw InputError("cannot write '{}': H.264 needs an even width and height, not {}x{}; change --scale or --crop",
                     path.string(), size.x, size.y);
  if (std::max(size.x, size.y) > longest_side)
    throw InputError("cannot write '{}': H.264 stops at {} pixels a side, and the picture is {}x{}", path.string(),
                     longest_side, size.x, size.y);
  open_encoder(path, format);
}

struct SegmentWriter::State {
  State(const Path& file, const VideoFormat& format)
      : path(file),
        codec(open_encoder(file, format)),
        muxer(open_muxer(file, *codec)),
        frame(libav::allocated(av_frame_alloc())),
        converter(libav::allocated(sws_getContext(
                      format.size.x, format.size.y, AV_PIX_FMT_RGB24, format.size.x, format.size.y, codec->pix_fmt,
                      SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INP | SWS_BITEXACT, nullptr, nullptr, nullptr)),
                  &sws_freeContext) {
    // The tags only label the stream; without this, swscale would use the BT.601 matrix.
    const int* matrix = sws_getCoefficients(SWS_CS_ITU709);
    sws_setColorspaceDetails(converter.get(), matrix, 1, matrix, 0, 0, 1 << 16, 1 << 16);
    frame->width = format.size.x;
    frame->height = format.size.y;
    frame->format = codec->pix_fmt;
    frame->pts = 0;
    libav::check(av_frame_get_buffer(frame.get(), 0), path);
  }

  // A null frame drains the encoder.
  void encode(const AVFrame* next) {
    libav::check(avcodec_send_frame(codec.get(), next), path);
    const libav::Packet packet(libav::allocated(av_packet_alloc()));
    for (int code = 0;
         (code = avcodec_receive_packet(codec.get(), packet.get())) != AVERROR(EAGAIN) && code != AVERROR_EOF;) {
      libav::check(code, path);
      muxer.write(*packet);
    }
  }

  Path path;
  libav::Codec codec;
  libav::Muxer muxer;
  libav::Frame frame;
  std::unique_ptr<SwsContext, void (*)(SwsContext*)> converter;
};

SegmentWriter::SegmentWriter(const Path& path, const VideoFormat& format)
    : state_(std::make_unique<State>(path, format)) {}

SegmentWriter::~SegmentWriter() = default;

void SegmentWriter::add(std::span<const uint8_t> rgb) {
  AVFrame& frame = *state_->frame;
  libav::check(av_frame_make_writable(&frame), state_->path);
  const std::array<const uint8_t*, 4> planes{rgb.data()};
  const std::array<int, 4> strides{3 * frame.width};
  sws_scale(state_->converter.get(), planes.data(), strides.data(), 0, frame.height, frame.data, frame.linesize);
  state_->encode(&frame);
  ++frame.pts;
}

void SegmentWriter::finish() {
  state_->encode(nullptr);
  state_->muxer.finish();
}

void join_segments(const std::vector<Path>& segments, const Path& path, Rate rate) {
  const AVRational frame_time{rate.seconds, rate.frames};
  libav::Muxer muxer(path, "mp4", *libav::open_input(segments.front())->streams[0]->codecpar, av_inv_q(frame_time));
  const libav::Packet packet(libav::allocated(av_packet_alloc()));
  int64_t written = 0;
  for (const Path& segment : segments) {
    const libav::Input input = libav::open_input(segment);
    const int64_t first = written;
    for (int code = 0; (code = av_read_frame(input.get(), packet.get())) != AVERROR_EOF;
         av_packet_unref(packet.get())) {
      libav::check(code, segment);
      // Stamped afresh from counts of frames, so the joins are as even as the rest.
      packet->pts = first + av_rescale_q(packet->pts, input->streams[0]->time_base, frame_time);
      packet->dts = written++ - reorder_delay;
      muxer.write(*packet);
    }
  }
  muxer.finish();
}

}  // namespace throng::media
