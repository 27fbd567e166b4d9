#include "media/libav.h"

#include <array>

#include "base/error.h"

namespace throng::media::libav {
namespace {

// Without the prefix, a name with a colon in it would be taken for a URL.
std::string url_of(const Path& file) { return "file:" + file.string(); }

}  // namespace

std::string error_text(int code) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(code, text.data(), text.size());
  return text.data();
}

void check(int code, const Path& file) {
  if (code < 0) throw WorkError("{}: {}", file.string(), error_text(code));
}

Input open_input(const Path& file) {
  AVFormatContext* context = nullptr;
  check(avformat_open_input(&context, url_of(file).c_str(), nullptr, nullptr), file);
  Input input(context);
  if (input->nb_streams == 0) check(AVERROR_STREAM_NOT_FOUND, file);
  return input;
}

Muxer::Muxer(const Path& file, const char* container, const AVCodecParameters& stream, AVRational rate)
    : target_(file), file_(file), rate_(rate) {
  AVFormatContext* context = nullptr;
  check(avformat_alloc_output_context2(&context, nullptr, container, url_of(file_.path()).c_str()), target_);
  context_.reset(context);
  context->flags |= AVFMT_FLAG_BITEXACT;
  // The index goes first, so that a player can start before it has the whole file.
  av_opt_set(context->priv_data, "movflags", "+faststart+write_colr", 0);
  AVStream* video = allocated(avformat_new_stream(context, nullptr));
  check(avcodec_parameters_copy(video->codecpar, &stream), target_);
  video->time_base = av_inv_q(rate);
  video->avg_frame_rate = rate;
  check(avio_open(&context->pb, context->url, AVIO_FLAG_WRITE), target_);
  check(avformat_write_header(context, nullptr), target_);
}

void Muxer::close(AVFormatContext** context) {
  avio_closep(&(*context)->pb);
  avformat_free_context(*context);
}

void Muxer::write(AVPacket& packet) {
  packet.stream_index = 0;
  packet.duration = 1;
  av_packet_rescale_ts(&packet, av_inv_q(rate_), context_->streams[0]->time_base);
  check(av_write_frame(context_.get(), &packet), target_);
}

void Muxer::finish() {
  check(av_write_trailer(context_.get()), target_);
  check(avio_closep(&context_->pb), target_);
  file_.commit();
}

}  // namespace throng::media::libav
