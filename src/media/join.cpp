#include "media/muxer.h"

namespace throng::media {
namespace {

// Calls visit(packet, index) on every packet in turn, with its time in frames from the start of the whole.
template <typename Visit>
void for_each_packet(const std::vector<Path>& segments, Rate rate, const std::function<void(double)>& report,
                     const Visit& visit) {
  const libav::Packet packet(libav::allocated(av_packet_alloc()));
  int64_t index = 0;
  for (const Path& segment : segments) {
    const libav::Input input = libav::open_input(segment);
    const int64_t first = index;
    for (int code = 0; (code = av_read_frame(input.get(), packet.get())) != AVERROR_EOF;
         av_packet_unref(packet.get())) {
      libav::check_read(code, segment);
      // A video that was joined before may have sound and timecode too.
      if (packet->stream_index != 0) continue;
      packet->pts = first + av_rescale_q(packet->pts, input->streams[0]->time_base, {rate.seconds, rate.frames});
      visit(*packet, index++);
    }
    report(static_cast<double>(&segment - segments.data() + 1) / static_cast<double>(segments.size()));
  }
}

// The joined file has one set of the codec's headers for all its packets.
void check_headers(const AVCodecParameters& first, const Path& segment) {
  const libav::Input input = libav::open_input(segment);
  const AVCodecParameters& other = *input->streams[0]->codecpar;
  if (!std::equal(first.extradata, first.extradata + first.extradata_size, other.extradata,
                  other.extradata + other.extradata_size))
    throw WorkError(
        "cannot join '{}': its codec's headers differ from the first segment's, as they do when machines "
        "have different versions of the encoder; remove it and render it again",
        segment.string());
}

}  // namespace

void join_segments(const std::vector<Path>& segments, const PendingFile& file, Rate rate, const VideoTags& tags,
                   const std::function<void(double)>& report) {
  const libav::Input first = libav::open_input(segments.front());
  const AVCodecParameters& stream = *first->streams[0]->codecpar;
  for (const Path& segment : segments) check_headers(stream, segment);
  // How far decoding must run ahead of display.
  int64_t delay = 0;
  if (libav::reorders(stream.codec_id))
    for_each_packet(
        segments, rate, [&](double share) { report(0.2 * share); },
        [&](const AVPacket& packet, int64_t index) { delay = std::max(delay, index - packet.pts); });

  Muxer muxer(file.target(), file.path(), stream, rate, tags);
  for_each_packet(segments, rate, report, [&](AVPacket& packet, int64_t index) {
    // Stamped afresh from counts of frames, so the joins are as even as the rest.
    packet.dts = index - delay;
    muxer.write(packet);
  });
  muxer.finish();
}

}  // namespace throng::media
