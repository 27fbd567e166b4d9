#include "media/muxer.h"

extern "C" {
#include <libavutil/spherical.h>
#include <libavutil/stereo3d.h>
}

namespace throng::media {
namespace {

using libav::allocated;
using libav::check;

// The stream takes over the data.
void attach(AVStream& stream, AVPacketSideDataType type, void* data, size_t size) {
#if LIBAVCODEC_VERSION_MAJOR >= 61
  allocated(av_packet_side_data_add(&stream.codecpar->coded_side_data, &stream.codecpar->nb_coded_side_data, type, data,
                                    size, 0));
#else
  if (av_stream_add_side_data(&stream, type, static_cast<uint8_t*>(data), size) < 0) throw std::bad_alloc();
#endif
}

void tag(AVFormatContext& context, AVStream& stream, const VideoTags& tags) {
  if (tags.timecode) av_dict_set(&context.metadata, "timecode", tags.timecode->text().c_str(), 0);
  if (tags.sphere) {
    size_t size = 0;
    AVSphericalMapping* sphere = allocated(av_spherical_alloc(&size));
    // What is cut from each side of the whole sphere, in 32-bit fractions.
    const glm::dvec2 cut = (1.0 - *tags.sphere / glm::dvec2(360, 180)) * 0x1p31;
    sphere->bound_left = sphere->bound_right = static_cast<uint32_t>(cut.x);
    sphere->bound_top = sphere->bound_bottom = static_cast<uint32_t>(cut.y);
    sphere->projection = cut == glm::dvec2(0) ? AV_SPHERICAL_EQUIRECTANGULAR : AV_SPHERICAL_EQUIRECTANGULAR_TILE;
    attach(stream, AV_PKT_DATA_SPHERICAL, sphere, size);
  }
  if (tags.stereo) {
    AVStereo3D* stereo = allocated(av_stereo3d_alloc());
    stereo->type = AV_STEREO3D_TOPBOTTOM;
#if LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(59, 39, 100)
    // Given any view, FFmpeg 7.1 adds Apple's box for a track with a layer for each eye.
    stereo->view = AV_STEREO3D_VIEW_UNSPEC;
#endif
    attach(stream, AV_PKT_DATA_STEREO3D, stereo, sizeof(AVStereo3D));
  }
}

const std::map<std::string, const char*> containers{{".mkv", "matroska"}, {".mov", "mov"}, {".mp4", "mp4"}};

}  // namespace

bool names_a_video(const Path& path) { return containers.contains(extension_of(path)); }

const char* container_of(const Path& path) {
  if (!names_a_video(path)) throw InputError("cannot write '{}': a video must be .mp4, .mov or .mkv", path.string());
  return containers.at(extension_of(path));
}

Muxer::Muxer(Path target, const Path& draft, const AVCodecParameters& stream, Rate rate, const VideoTags& tags)
    : target_(std::move(target)), frame_time_{rate.seconds, rate.frames} {
  AVFormatContext* context = nullptr;
  check(avformat_alloc_output_context2(&context, nullptr, container_of(target_), libav::url_of(draft).c_str()),
        target_);
  context_.reset(context);
  context->flags |= AVFMT_FLAG_BITEXACT;
  // FFmpeg counts the 360 and stereo boxes as unofficial.
  context->strict_std_compliance = FF_COMPLIANCE_UNOFFICIAL;
  // An MP4's index goes first, so that a player can start before it has the whole file.
  av_opt_set(context->priv_data, "movflags",
             std::string_view(container_of(target_)) == "mp4" ? "+faststart+write_colr" : "+write_colr", 0);
  // So that the piece's length, which is counted in these units, is a whole number of frames.
  av_opt_set_int(context->priv_data, "movie_timescale", rate.frames, 0);
  AVStream* video = allocated(avformat_new_stream(context, nullptr));
  check(avcodec_parameters_copy(video->codecpar, &stream), target_);
  if (std::string_view(container_of(target_)) == "matroska") video->codecpar->codec_tag = 0;
  video->time_base = frame_time_;
  video->avg_frame_rate = av_inv_q(frame_time_);
  tag(*context, *video, tags);
  if (tags.sound) {
    soundtrack_ = std::make_unique<Soundtrack>(*tags.sound, target_);
    AVStream* audio = allocated(avformat_new_stream(context, nullptr));
    check(avcodec_parameters_from_context(audio->codecpar, &soundtrack_->encoder()), target_);
    audio->time_base = soundtrack_->encoder().time_base;
  }
  check(avio_open(&context->pb, context->url, AVIO_FLAG_WRITE), target_);
  const int code = avformat_write_header(context, nullptr);
  check(context->pb->error, target_);
  if (code < 0) throw Refusal("{}: {}", target_.string(), libav::error_text(code));
}

void Muxer::close(AVFormatContext** context) {
  avio_closep(&(*context)->pb);
  avformat_free_context(*context);
}

void Muxer::write(AVPacket& packet) {
  write_sound(static_cast<double>(packet.dts + 1) * av_q2d(frame_time_));
  packet.stream_index = 0;
  packet.duration = 1;
  av_packet_rescale_ts(&packet, frame_time_, context_->streams[0]->time_base);
  check((soundtrack_ ? av_interleaved_write_frame : av_write_frame)(context_.get(), &packet), target_);
}

void Muxer::write_sound(double until) {
  if (!soundtrack_) return;
  soundtrack_->encode_until(until, [&](AVPacket& packet) {
    packet.stream_index = 1;
    av_packet_rescale_ts(&packet, soundtrack_->encoder().time_base, context_->streams[1]->time_base);
    check(av_interleaved_write_frame(context_.get(), &packet), target_);
  });
}

void Muxer::finish() {
  write_sound(std::numeric_limits<double>::max());
  check(av_write_trailer(context_.get()), target_);
  check(avio_closep(&context_->pb), target_);
}

}  // namespace throng::media
