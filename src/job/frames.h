#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/rate.h"

namespace throng::job {

// In rising order, with no repeats.
using Frames = std::vector<int64_t>;

constexpr int64_t most_frames = 20'000'000;
// A video is cut at every multiple of this, wherever its range begins.
constexpr int64_t segment_frames = 60;

// A list of frames and ranges, each range with a step if wanted: "3,7,10-20,30-90:5". Throws InputError.
Frames parse_frames(std::string_view text);
// The same, for another option.
std::vector<int64_t> parse_numbers(std::string_view option, std::string_view text);
// With no text, all the frames of the duration.
Frames parse_frames(const std::optional<std::string>& text, Rate fps, double duration);
// What parse_frames reads back.
std::string frames_text(const Frames& frames);
// "frame 3" or "frames 3-9", cut short if it is long.
std::string frames_phrase(const Frames& frames);

Frames from_to(int64_t first, int64_t last);
Frames in_order(std::vector<int64_t> frames);
Frames united(const Frames& a, const Frames& b);
Frames without(const Frames& all, const Frames& dropped);
bool holds(const Frames& frames, int64_t frame);

std::vector<Frames> segments_of(const Frames& frames);
// The contiguous part that "I/N" names, which may be empty. Throws InputError.
Frames shard_of(const Frames& frames, const std::string& shard, bool whole_segments);

}  // namespace throng::job
