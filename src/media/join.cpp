#include "media/muxer.h"

namespace throng::media {
namespace {

// Calls visit(packet, index) on every packet in turn, with its time in frames from the start of the whole.
template <typename Visit>
void for_each_packet(const std::vector<Path>& segments, Rate rate, const Visit& visit) {
  const libav::Packet packet(libav::allocated(av_packet_alloc()));
  int64_t index = 0;
  for (const Path& segment : segments) {
    const libav::Input input = libav::open_input(segment);
    const int64_t first = index;
    for (int code = 0; (code = av_read_frame(input.get(), packet.get())) != AVERROR_EOF;
         av_packet_unref(packet.get())) {
      libav::check(code, segment);
      packet->pts = first + av_rescale_q(packet->pts, input->streams[0]->time_base, {rate.seconds, rate.frames});
      visit(*packet, index++);
    }
  }
}

}  // namespace

void join_segments(const std::vector<Path>& segments, const Path& path, Rate rate, const VideoTags& tags) {
  const libav::Input first = libav::open_input(segments.front());
  const AVCodecParameters& stream = *first->streams[0]->codecpar;
  // How far decoding must run ahead of display.
  int64_t delay = 0;
  if ((avcodec_descriptor_get(stream.codec_id)->props & AV_CODEC_PROP_REORDER) != 0)
    for_each_packet(segments, rate,
                    [&](const AVPacket& packet, int64_t index) { delay = std::max(delay, index - packet.pts); });

  Muxer muxer(path, stream, rate, tags);
  for_each_packet(segments, rate, [&](AVPacket& packet, int64_t index) {
    // Stamped afresh from counts of frames, so the joins are as even as the rest.
    packet.dts = index - delay;
    muxer.write(packet);
  });
  muxer.finish();
}

}  // namespace throng::media
