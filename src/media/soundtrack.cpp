#include "media/soundtrack.h"

extern "C" {
#include <libavutil/audio_fifo.h>
#include <libswresample/swresample.h>
}

#include "media/muxer.h"

namespace throng::media {
namespace {

using libav::allocated;
using libav::check_read;

constexpr int sample_rate = 48000;

// A plain WAV file says how many channels it has, but not what they are.
void name_channels(AVChannelLayout& layout) {
  if (layout.order == AV_CHANNEL_ORDER_UNSPEC) av_channel_layout_default(&layout, layout.nb_channels);
}

void** planes_of(const libav::Frame& frame) { return reinterpret_cast<void**>(frame->extended_data); }

}  // namespace

Soundtrack::Soundtrack(const Sound& sound, const Path& video)
    : file_(sound.file),
      input_(libav::open_input(file_)),
      resampler_(allocated(swr_alloc()), [](SwrContext* context) { swr_free(&context); }),
      queue_(nullptr, av_audio_fifo_free),
      start_(std::llround(sound.start * sample_rate)),
      length_(std::llround(sound.seconds * sample_rate)) {
  open_decoder();
  open_encoder(video);
  queue_.reset(allocated(av_audio_fifo_alloc(encoder_->sample_fmt, encoder_->ch_layout.nb_channels, sample_rate)));
}

void Soundtrack::open_decoder() {
  check_read(avformat_find_stream_info(input_.get(), nullptr), file_);
  const AVCodec* codec = nullptr;
  stream_ = av_find_best_stream(input_.get(), AVMEDIA_TYPE_AUDIO, -1, -1, &codec, 0);
  if (stream_ < 0) throw InputError("cannot read '{}': it has no sound that FFmpeg can decode", file_.string());
  decoder_.reset(allocated(avcodec_alloc_context3(codec)));
  check_read(avcodec_parameters_to_context(decoder_.get(), input_->streams[stream_]->codecpar), file_);
  decoder_->pkt_timebase = input_->streams[stream_]->time_base;
  check_read(avcodec_open2(decoder_.get(), codec, nullptr), file_);
}

void Soundtrack::open_encoder(const Path& video) {
  const bool aac = std::string_view(container_of(video)) == "mp4";
  const AVCodec* codec = avcodec_find_encoder_by_name(aac ? "aac" : "pcm_s24le");
  encoder_.reset(allocated(avcodec_alloc_context3(codec)));
  check_read(av_channel_layout_copy(&encoder_->ch_layout, &decoder_->ch_layout), file_);
  name_channels(encoder_->ch_layout);
  encoder_->sample_rate = sample_rate;
  encoder_->time_base = {1, sample_rate};
  encoder_->sample_fmt = aac ? AV_SAMPLE_FMT_FLTP : AV_SAMPLE_FMT_S32;
  encoder_->bit_rate = int64_t{128'000} * encoder_->ch_layout.nb_channels;
  encoder_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_BITEXACT;
  if (avcodec_open2(encoder_.get(), codec, nullptr) < 0)
    throw InputError("cannot write '{}': its sound cannot have the {} channels of '{}'{}", video.string(),
                     decoder_->ch_layout.nb_channels, file_.string(), aac ? "; a .mov or .mkv can" : "");
}

libav::Frame Soundtrack::empty_frame() const {
  libav::Frame frame(allocated(av_frame_alloc()));
  frame->format = encoder_->sample_fmt;
  frame->sample_rate = sample_rate;
  check_read(av_channel_layout_copy(&frame->ch_layout, &encoder_->ch_layout), file_);
  return frame;
}

// With no frame, it takes what the resampler still holds.
void Soundtrack::enqueue(AVFrame* decoded) {
  if (decoded != nullptr) name_channels(decoded->ch_layout);
  if (decoded == nullptr && swr_is_initialized(resampler_.get()) == 0) return;
  const libav::Frame converted = empty_frame();
  int code = swr_convert_frame(resampler_.get(), converted.get(), decoded);
  if (code == AVERROR_INPUT_CHANGED) {
    swr_close(resampler_.get());
    code = swr_convert_frame(resampler_.get(), converted.get(), decoded);
  }
  check_read(code, file_);
  check_read(av_audio_fifo_write(queue_.get(), planes_of(converted), converted->nb_samples), file_);
  av_audio_fifo_drain(queue_.get(), static_cast<int>(std::clamp<int64_t>(start_ - decoded_, 0, converted->nb_samples)));
  decoded_ += converted->nb_samples;
}

bool Soundtrack::decode() {
  if (drained_) return false;
  const libav::Frame frame(allocated(av_frame_alloc()));
  const libav::Packet packet(allocated(av_packet_alloc()));
  int code = 0;
  for (; (code = avcodec_receive_frame(decoder_.get(), frame.get())) == AVERROR(EAGAIN);
       av_packet_unref(packet.get())) {
    const int read = av_read_frame(input_.get(), packet.get());
    if (read != AVERROR_EOF) check_read(read, file_);
    if (read == AVERROR_EOF || packet->stream_index == stream_)
      check_read(avcodec_send_packet(decoder_.get(), read == AVERROR_EOF ? nullptr : packet.get()), file_);
  }
  drained_ = code == AVERROR_EOF;
  if (!drained_) check_read(code, file_);
  enqueue(drained_ ? nullptr : frame.get());
  return true;
}

double Soundtrack::measure() {
  while (decode()) av_audio_fifo_reset(queue_.get());
  return static_cast<double>(decoded_) / sample_rate;
}

void Soundtrack::encode_until(double seconds, const std::function<void(AVPacket&)>& write) {
  // AAC takes just so many at a time.
  constexpr int64_t samples_a_frame = 1024;
  const libav::Packet packet(allocated(av_packet_alloc()));
  while (encoded_ < length_ && static_cast<double>(encoded_) < seconds * sample_rate) {
    const libav::Frame frame = empty_frame();
    frame->nb_samples = static_cast<int>(std::min(samples_a_frame, length_ - encoded_));
    frame->pts = std::exchange(encoded_, encoded_ + frame->nb_samples);
    check_read(av_frame_get_buffer(frame.get(), 0), file_);
    av_samples_set_silence(frame->extended_data, 0, frame->nb_samples, frame->ch_layout.nb_channels,
                           encoder_->sample_fmt);
    while (av_audio_fifo_size(queue_.get()) < frame->nb_samples)
      if (!decode()) break;
    av_audio_fifo_read(queue_.get(), planes_of(frame), frame->nb_samples);
    const auto send = [&](const AVFrame* next) {
      check_read(avcodec_send_frame(encoder_.get(), next), file_);
      while (avcodec_receive_packet(encoder_.get(), packet.get()) == 0) write(*packet);
    };
    send(frame.get());
    if (encoded_ == length_) send(nullptr);
  }
}

}  // namespace throng::media
