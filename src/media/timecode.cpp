#include "media/timecode.h"

extern "C" {
#include <libavutil/log.h>
#include <libavutil/timecode.h>
}

#include <algorithm>
#include <array>

#include "base/error.h"

namespace throng::media {
namespace {

AVTimecode clock_of(Rate rate, bool drop) {
  AVTimecode clock{};
  av_timecode_init(&clock, {rate.frames, rate.seconds},
                   AV_TIMECODE_FLAG_24HOURSMAX | (drop ? AV_TIMECODE_FLAG_DROPFRAME : 0), 0, nullptr);
  return clock;
}

}  // namespace

Timecode::Timecode(const std::string& text, Rate rate) : rate_(rate), drop_(text.contains(';')) {
  av_log_set_level(AV_LOG_QUIET);
  const AVRational fraction{rate.frames, rate.seconds};
  if (av_timecode_check_frame_rate(fraction) < 0 || rate.value() > 60)
    throw InputError("--timecode needs a standard frame rate up to 60, not {}", rate.text());
  if (drop_ && (rate.seconds != 1001 || rate.frames % 30000 != 0))
    throw InputError("--timecode {}: a semicolon means drop-frame, which needs 29.97 or 59.94 frames a second", text);
  // Some editors write drop-frame with semicolons throughout.
  std::string usual = text;
  if (usual.size() > 6) std::replace(usual.begin(), usual.begin() + 6, ';', ':');
  AVTimecode parsed{};
  if (text.size() == 11 && av_timecode_init_from_string(&parsed, fraction, usual.c_str(), nullptr) == 0)
    frame_ = parsed.start;
  // FFmpeg takes 61 seconds, or a frame that is dropped, for some other time.
  if (this->text() != usual)
    throw InputError("--timecode {}: expected HH:MM:SS:FF or HH:MM:SS;FF, a time that exists at {} frames a second",
                     text, rate.text());
}

Timecode Timecode::later_by(int64_t frames) const {
  Timecode later = *this;
  later.frame_ += static_cast<int>(frames);
  return later;
}

std::string Timecode::text() const {
  std::array<char, AV_TIMECODE_STR_SIZE> letters{};
  const AVTimecode clock = clock_of(rate_, drop_);
  return av_timecode_make_string(&clock, letters.data(), frame_);
}

uint32_t Timecode::packed() const {
  const AVTimecode clock = clock_of(rate_, drop_);
  // FFmpeg puts the hours in the lowest byte, and these formats the frames.
  return __builtin_bswap32(av_timecode_get_smpte_from_framenum(&clock, frame_));
}

}  // namespace throng::media
