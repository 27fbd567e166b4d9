#include "media/video_reader.h"

#include "base/parallel.h"
#include "media/libav.h"

namespace throng::media {
namespace {

using libav::check_read;

// The packets of a file's picture stream.
class Demuxer {
 public:
  explicit Demuxer(const Path& file) : path_(file), input_(libav::open_input(file)) {
    AVFormatContext* context = input_.get();
    index_ = av_find_best_stream(context, AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
    if (index_ < 0) check_read(avformat_find_stream_info(context, nullptr), file);
    index_ = av_find_best_stream(context, AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
    check_read(index_, file);
  }

  const Path& path() const { return path_; }
  const AVFormatContext& context() const { return *input_; }
  const AVStream& stream() const { return *input_->streams[index_]; }

  // Null at the end.
  const AVPacket* next() {
    do {
      av_packet_unref(packet_.get());
      const int code = av_read_frame(input_.get(), packet_.get());
      if (code == AVERROR_EOF) return nullptr;
      check_read(code, path_);
    } while (packet_->stream_index != index_);
    return packet_.get();
  }

 private:
  Path path_;
  libav::Input input_;
  int index_ = 0;
  libav::Packet packet_{libav::allocated(av_packet_alloc())};
};

}  // namespace

struct VideoReader::State {
  explicit State(const Path& file) : demuxer(file) {
    const AVCodec* decoder = avcodec_find_decoder(demuxer.stream().codecpar->codec_id);
    if (decoder == nullptr) check_read(AVERROR_DECODER_NOT_FOUND, file);
    codec.reset(libav::allocated(avcodec_alloc_context3(decoder)));
    check_read(avcodec_parameters_to_context(codec.get(), demuxer.stream().codecpar), file);
    codec->thread_count = thread_count();
    check_read(avcodec_open2(codec.get(), decoder, nullptr), file);
  }

  Demuxer demuxer;
  libav::Codec codec;
  libav::Frame frame{libav::allocated(av_frame_alloc())};
  libav::Converter converter{nullptr, &sws_freeContext};
};

VideoReader::VideoReader(const Path& path) : state_(std::make_unique<State>(path)) {}

VideoReader::~VideoReader() = default;

Rate VideoReader::rate() const {
  const AVRational rate = state_->demuxer.stream().avg_frame_rate;
  return Rate::parse(fmt::format("{}/{}", rate.num, rate.den)).value_or(Rate{});
}

bool VideoReader::skip() {
  int code = 0;
  while ((code = avcodec_receive_frame(state_->codec.get(), state_->frame.get())) == AVERROR(EAGAIN))
    check_read(avcodec_send_packet(state_->codec.get(), state_->demuxer.next()), state_->demuxer.path());
  if (code == AVERROR_EOF) return false;
  check_read(code, state_->demuxer.path());
  return true;
}

std::optional<Still> VideoReader::next() {
  if (!skip()) return std::nullopt;
  const AVFrame& frame = *state_->frame;
  const auto stored = static_cast<AVPixelFormat>(frame.format);
  const AVPixFmtDescriptor& about = *av_pix_fmt_desc_get(stored);
  const bool rgb = (about.flags & AV_PIX_FMT_FLAG_RGB) != 0;
  const bool bytes = rgb && about.comp[0].depth <= 8;
  Still still{Image({frame.width, frame.height}, (about.flags & AV_PIX_FMT_FLAG_ALPHA) != 0),
              bytes ? Depth::byte : Depth::word};
  state_->converter = libav::converter(still.size, stored, bytes ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGBA64,
                                       frame.colorspace, frame.color_range);
  // swscale may write a little past the last pixel.
  std::vector<uint16_t> words(4 * (still.pixels.size() + 16));
  const std::array<uint8_t*, 4> planes{reinterpret_cast<uint8_t*>(words.data())};
  const std::array<int, 4> strides{frame.width * (bytes ? 4 : 8)};
  check_read(
      sws_scale(state_->converter.get(), frame.data, frame.linesize, 0, frame.height, planes.data(), strides.data()),
      state_->demuxer.path());
  // From YUV, swscale widens by a shift, so white is 255 x 256.
  const float white = rgb ? 65535 : 65280;
  parallel_chunks(still.pixels.size(), 1U << 16U, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) {
      Vec4 value;
      for (int channel = 0; channel < 4; ++channel)
        value[channel] = bytes ? static_cast<float>(planes[0][4 * index + channel]) / 255
                               : std::min(1.0F, static_cast<float>(words[4 * index + channel]) / white);
      still.pixels[index] = value;
      if (!still.alpha.empty()) still.alpha[index] = value.a;
    }
  });
  return still;
}

int64_t count_video_frames(const Path& path) {
  Demuxer demuxer(path);
  int64_t count = 0;
  while (const AVPacket* packet = demuxer.next()) count += (packet->flags & AV_PKT_FLAG_DISCARD) == 0 ? 1 : 0;
  return count;
}

bool is_anothers_video(const Path& path) try {
  const Demuxer demuxer(path);
  const AVDictionaryEntry* writer = av_dict_get(demuxer.context().metadata, "encoder", nullptr, 0);
  // Matroska must name one, and in bit-exact mode FFmpeg leaves out its version.
  return writer != nullptr && std::string_view(writer->value) != "Lavf";
} catch (const InputError&) {
  return false;
}

}  // namespace throng::media
