#include "media/flat_colors.h"

#include <bit>
#include <span>

namespace throng::media {
namespace {

constexpr int side = 4;

void check(int code) { libav::check(code, "a trial of the encoder"); }

// One row of the block whose top left corner is given.
std::span<glm::u8vec4> row_of(const AVFrame& frame, Int2 corner, int row) {
  return {reinterpret_cast<glm::u8vec4*>(frame.data[0] + ptrdiff_t{corner.y + row} * frame.linesize[0]) + corner.x,
          side};
}

void fill(const AVFrame& frame, Int2 corner, glm::u8vec4 color) {
  for (int row = 0; row < side; ++row) std::fill_n(row_of(frame, corner, row).begin(), side, color);
}

bool is_flat(const AVFrame& frame, Int2 corner) {
  for (int row = 0; row < side; ++row)
    for (const glm::u8vec4 color : row_of(frame, corner, row))
      if (color != row_of(frame, corner, 0)[0]) return false;
  return true;
}

}  // namespace

FlatColors::FlatColors(libav::Codec encoder)
    : encoder_(std::move(encoder)),
      decoder_(libav::allocated(avcodec_alloc_context3(avcodec_find_decoder(encoder_->codec_id)))) {
  decoder_->width = encoder_->width;
  decoder_->height = encoder_->height;
  decoder_->codec_tag = encoder_->codec_tag;
  check(avcodec_open2(decoder_.get(), nullptr, nullptr));
}

FlatColors::Color FlatColors::best_for(Color wanted) {
  constexpr int count = trial_size.x / side;
  const auto neighbor = [&](int index) {
    return Color(glm::clamp(Int3(wanted) + Int3(index % 5, index / 5 % 5, index / 25) - 2, 0, 255), wanted.a);
  };
  const libav::Frame frame(libav::allocated(av_frame_alloc()));
  frame->width = trial_size.x;
  frame->height = trial_size.y;
  frame->format = encoder_->pix_fmt;
  check(av_frame_get_buffer(frame.get(), 0));
  for (int index = 0; index < count; ++index) fill(*frame, {side * index, 0}, neighbor(index));
  const libav::Packet packet(libav::allocated(av_packet_alloc()));
  check(avcodec_send_frame(encoder_.get(), frame.get()));
  check(avcodec_receive_packet(encoder_.get(), packet.get()));
  check(avcodec_send_packet(decoder_.get(), packet.get()));
  check(avcodec_receive_frame(decoder_.get(), frame.get()));

  const auto error = [&](int index) {
    return largest(glm::abs(Vec3(row_of(*frame, {side * index, 0}, 0)[0]) - Vec3(wanted)));
  };
  int best = count / 2;
  for (int index = 0; index < count && error(count / 2) > 2; ++index)
    if (error(index) < error(best)) best = index;
  return neighbor(best);
}

void FlatColors::nudge(AVFrame& frame) {
  for (Int2 corner(0); corner.y < frame.height; corner.y += side) {
    for (corner.x = 0; corner.x < frame.width; corner.x += side) {
      if (!is_flat(frame, corner)) continue;
      const Color color = row_of(frame, corner, 0)[0];
      const auto [entry, fresh] = known_.try_emplace(std::bit_cast<uint32_t>(color));
      if (fresh) entry->second = best_for(color);
      if (entry->second != color) fill(frame, corner, entry->second);
    }
  }
}

}  // namespace throng::media
