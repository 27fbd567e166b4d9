#include "media/video.h"

#include <cstring>
#include <numeric>

#include "base/error.h"
#include "base/parallel.h"
#include "media/flat_colors.h"
#include "media/muxer.h"

namespace throng::media {
namespace {

const AVPixFmtDescriptor& describe_pixels(const VideoDelivery& delivery) {
  const AVPixFmtDescriptor* found = av_pix_fmt_desc_get(av_get_pix_fmt(delivery.pixels.c_str()));
  if (found == nullptr) delivery.place.fail(fmt::format("FFmpeg has no pixel format '{}'", delivery.pixels));
  if (delivery.alpha && (found->flags & AV_PIX_FMT_FLAG_ALPHA) == 0)
    delivery.place.fail(fmt::format("'alpha' is true, but the pixel format {} has none", delivery.pixels));
  return *found;
}

libav::Codec open_encoder(const Path& path, const VideoFormat& format) {
  av_log_set_level(AV_LOG_QUIET);
  const VideoDelivery& delivery = *format.delivery;
  const AVCodec* encoder = avcodec_find_encoder_by_name(delivery.encoder.c_str());
  if (encoder == nullptr || encoder->type != AVMEDIA_TYPE_VIDEO)
    throw InputError("cannot write '{}': this system's FFmpeg has no video encoder '{}'", path.string(),
                     delivery.encoder);
  libav::Codec codec(libav::allocated(avcodec_alloc_context3(encoder)));
  codec->width = format.pixels.size.x;
  codec->height = format.pixels.size.y;
  codec->framerate = {format.rate.frames, format.rate.seconds};
  codec->time_base = av_inv_q(codec->framerate);
  codec->sample_aspect_ratio = {1, 1};
  codec->field_order = AV_FIELD_PROGRESSIVE;
  codec->pix_fmt = av_get_pix_fmt(delivery.pixels.c_str());
  codec->color_range = libav::is_rgb(codec->pix_fmt) ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
  codec->colorspace = libav::is_rgb(codec->pix_fmt) ? AVCOL_SPC_RGB : AVCOL_SPC_BT709;
  codec->color_primaries = AVCOL_PRI_BT709;
  codec->color_trc = AVCOL_TRC_BT709;
  codec->thread_count = delivery.threads > 0 ? delivery.threads : thread_count();
  codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_CLOSED_GOP;
  for (const config::Node& option : delivery.options.children) {
    const int code = av_opt_set(codec.get(), option.key.c_str(), option.text.c_str(), AV_OPT_SEARCH_CHILDREN);
    if (code < 0)
      option.key_place.fail(
          fmt::format("{} refuses {}: {} ({})", delivery.encoder, option.key, option.text, libav::error_text(code)));
  }
  if (const int code = avcodec_open2(codec.get(), encoder, nullptr); code < 0)
    throw InputError("cannot write '{}': {} refuses {}x{} {} at {} frames a second, with the options of {} ({})",
                     path.string(), delivery.encoder, codec->width, codec->height, delivery.pixels, format.rate.text(),
                     delivery.place.source, libav::error_text(code));
  return codec;
}

Muxer open_muxer(const Path& target, const Path& draft, const AVCodecContext& codec, const VideoFormat& format) {
  const std::unique_ptr<AVCodecParameters, libav::Freer<AVCodecParameters, avcodec_parameters_free>> stream(
      libav::allocated(avcodec_parameters_alloc()));
  libav::check(avcodec_parameters_from_context(stream.get(), &codec), target);
  if (const std::string& tag = format.delivery->tag; !tag.empty()) std::memcpy(&stream->codec_tag, tag.data(), 4);
  return {target, draft, *stream, format.rate, {}};
}

bool wants_planes(const PixelFormat& format, AVPixelFormat stored) {
  return format.depth == Depth::word && !libav::is_rgb(stored);
}

// What swscale is given. It makes YUV several times as slowly from words that are interleaved.
AVPixelFormat source_format(const PixelFormat& format, AVPixelFormat stored) {
  if (wants_planes(format, stored)) return format.alpha ? AV_PIX_FMT_GBRAP16 : AV_PIX_FMT_GBRP16;
  if (format.depth == Depth::byte) return format.channels() == 4 ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24;
  return format.alpha ? AV_PIX_FMT_RGBA64 : AV_PIX_FMT_RGB48;
}

// On the way to YUV, swscale narrows by a shift, so it takes 255 x 256 for white.
template <size_t Channels>
void to_planes(const Pixels& pixels, std::vector<uint16_t>& planes) {
  const size_t area = pixels.bytes.size() / 2 / Channels;
  const auto* __restrict words = reinterpret_cast<const uint16_t*>(pixels.bytes.data());
  planes.resize(area * Channels);
  uint16_t* __restrict out = planes.data();
#pragma omp simd
  for (size_t index = 0; index < area; ++index)
    for (size_t channel = 0; channel < Channels; ++channel) {
      const uint16_t word = words[index * Channels + channel];
      out[channel * area + index] = static_cast<uint16_t>(channel == 3 ? word : word - (word >> 8U));
    }
}

// The HAP encoder quietly lowers a count of chunks that does not divide the frame's blocks.
void remark_on_chunks(AVCodecContext& codec, std::vector<std::string>& remarks) {
  int64_t asked = 0;
  if (codec.codec_id != AV_CODEC_ID_HAP || av_opt_get_int(codec.priv_data, "chunks", 0, &asked) < 0) return;
  int64_t chunks = asked;
  while (int64_t{codec.width / 4} * (codec.height / 4) % chunks != 0) --chunks;
  if (chunks != asked)
    remarks.push_back(fmt::format("has {} chunks a frame, because {} do not divide it", chunks, asked));
}

}  // namespace

PixelFormat VideoDelivery::pixel_format(Int2 size, bool /*clear*/) const {
  const AVPixFmtDescriptor& stored = describe_pixels(*this);
  const Int2 step(std::lcm(multiple.x, 1 << stored.log2_chroma_w), std::lcm(multiple.y, 1 << stored.log2_chroma_h));
  // For 8-bit YUV, swscale dithers from 16 bits in a regular pattern. An encoder keeps that, where it would
  // smooth random noise away and bring the bands back.
  const bool in_bytes = stored.comp[0].depth <= 8 && (stored.flags & AV_PIX_FMT_FLAG_RGB) != 0;
  // That leaves swscale nothing to convert.
  const bool padded = !alpha && av_get_pix_fmt(pixels.c_str()) == AV_PIX_FMT_RGBA;
  return {(glm::max(size, least) + step - 1) / step * step,
          in_bytes ? Depth::byte : Depth::word,
          alpha,
          nullptr,
          0,
          padded};
}

std::vector<std::string> check_video(const Path& path, const VideoFormat& format, const VideoTags& tags) {
  const libav::Codec codec = open_encoder(path, format);
  const std::string_view container = container_of(path);
  try {
    open_muxer(path, "/dev/null", *codec, format);
  } catch (const Muxer::Refusal& error) {
    throw InputError("{} cannot go in {}: {}", format.delivery->encoder, container, error.what());
  }
  std::vector<std::string> remarks;
  remark_on_chunks(*codec, remarks);
  if (const std::optional<Sound>& sound = tags.sound)
    if (const double lasts = Soundtrack(*sound, path).measure(); lasts + 0.05 < sound->start + sound->seconds)
      remarks.push_back(fmt::format("is silent after {:.2f} s of the piece, where its soundtrack ends", lasts));
  if ((tags.sphere || tags.stereo) && container == "mov")
    remarks.emplace_back("has no 360 or stereo tags, which only MP4 and Matroska hold");
  return remarks;
}

struct SegmentWriter::State {
  State(const PendingFile& file, const VideoFormat& format)
      : path(file.target()),
        codec(open_encoder(path, format)),
        muxer(open_muxer(path, file.path(), *codec, format)),
        frame(libav::allocated(av_frame_alloc())),
        converter(libav::converter(format.pixels.size, source_format(format.pixels, codec->pix_fmt), codec->pix_fmt,
                                   codec->colorspace, codec->color_range)) {
    frame->width = codec->width;
    frame->height = codec->height;
    frame->format = codec->pix_fmt;
    // ProRes takes its tags from each frame.
    frame->color_range = codec->color_range;
    frame->colorspace = codec->colorspace;
    frame->color_primaries = codec->color_primaries;
    frame->color_trc = codec->color_trc;
    frame->quality = codec->global_quality;
    frame->pts = 0;
    libav::check(av_frame_get_buffer(frame.get(), 0), path);
    if (codec->codec_tag == MKTAG('H', 'a', 'p', 'Y'))
      flat_colors.emplace(
          open_encoder(path, {format.delivery, {FlatColors::trial_size, Depth::byte, false}, format.rate}));
  }

  // A null frame drains the encoder.
  void encode(const AVFrame* next) {
    libav::check(avcodec_send_frame(codec.get(), next), path);
    const libav::Packet packet(libav::allocated(av_packet_alloc()));
    for (int code = 0;
         (code = avcodec_receive_packet(codec.get(), packet.get())) != AVERROR(EAGAIN) && code != AVERROR_EOF;) {
      libav::check(code, path);
      // x265's own decoding times are nonsense in a segment of two frames. The join stamps them afresh anyway.
      constexpr int most_reordering = 16;
      packet->dts = packets++ - (libav::reorders(codec->codec_id) ? most_reordering : 0);
      muxer.write(*packet);
    }
  }

  Path path;
  libav::Codec codec;
  Muxer muxer;
  libav::Frame frame;
  libav::Converter converter;
  std::optional<FlatColors> flat_colors;
  std::vector<uint16_t> words;
  int64_t packets = 0;
};

SegmentWriter::SegmentWriter(const PendingFile& file, const VideoFormat& format)
    : state_(std::make_unique<State>(file, format)) {}

SegmentWriter::~SegmentWriter() = default;

void SegmentWriter::add(const Pixels& pixels) {
  AVFrame& frame = *state_->frame;
  libav::check(av_frame_make_writable(&frame), state_->path);
  std::array<const uint8_t*, 4> planes{pixels.bytes.data()};
  std::array<int, 4> strides{static_cast<int>(pixels.format.row_bytes())};
  if (wants_planes(pixels.format, state_->codec->pix_fmt)) {
    (pixels.format.alpha ? to_planes<4> : to_planes<3>)(pixels, state_->words);
    const auto plane = [&](size_t channel) {
      return reinterpret_cast<const uint8_t*>(state_->words.data() + channel * frame.width * frame.height);
    };
    planes = {plane(1), plane(2), plane(0), plane(3)};
    strides.fill(2 * frame.width);
  }
  libav::check(
      sws_scale(state_->converter.get(), planes.data(), strides.data(), 0, frame.height, frame.data, frame.linesize),
      state_->path);
  if (state_->flat_colors) state_->flat_colors->nudge(frame);
  state_->encode(&frame);
  ++frame.pts;
}

void SegmentWriter::finish() {
  state_->encode(nullptr);
  state_->muxer.finish();
}

}  // namespace throng::media
