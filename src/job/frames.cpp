#include "job/frames.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/text.h"

namespace throng::job {
namespace {

void check_frame(int64_t frame) {
  if (frame >= most_frames) throw InputError("frame {} is past the limit of {} frames", frame, most_frames);
}

struct Range {
  int64_t first;
  int64_t last;
  int64_t step;
};

Range range_of(std::string_view item, std::string_view whole) {
  const size_t mark = item.find_first_of(":xX");
  const std::vector<std::string_view> ends = split(item.substr(0, mark), '-');
  const std::optional<int64_t> first = parse_integer(trim(ends.front()));
  const std::optional<int64_t> last = parse_integer(trim(ends.back()));
  const std::optional<int64_t> step = mark == std::string_view::npos ? 1 : parse_integer(trim(item.substr(mark + 1)));
  if (ends.size() > 2 || !first || !last || !step || (ends.size() == 1 && mark != std::string_view::npos))
    throw InputError("{}: expected numbers and ranges, such as 40, 0-299, 0-99:5 or 3,7,10-20", whole);
  if (*last < *first) throw InputError("{}: the range {} ends before it begins", whole, trim(item));
  if (*step < 1) throw InputError("{}: a step must be 1 or more", whole);
  if (*last >= most_frames) throw InputError("{}: {} is past the limit of {}", whole, *last, most_frames);
  return {*first, *last, std::min(*step, most_frames)};
}

}  // namespace

Frames from_to(int64_t first, int64_t last) {
  check_frame(last);
  Frames frames(static_cast<size_t>(last - first + 1));
  std::ranges::iota(frames, first);
  return frames;
}

Frames in_order(std::vector<int64_t> frames) {
  std::ranges::sort(frames);
  frames.erase(std::ranges::unique(frames).begin(), frames.end());
  return frames;
}

std::vector<int64_t> parse_numbers(std::string_view option, std::string_view text) {
  const std::string whole = fmt::format("{} {}", option, text);
  // Marking them takes a time in step with their count, which sorting long runs does not.
  std::vector<bool> wanted;
  int64_t lowest = most_frames;
  int64_t count = 0;
  for (const std::string_view item : split(text, ',')) {
    const Range range = range_of(item, whole);
    count += (range.last - range.first) / range.step + 1;
    if (count > 2 * most_frames) throw InputError("{}: the list is too long", whole);
    lowest = std::min(lowest, range.first);
    wanted.resize(std::max<size_t>(wanted.size(), range.last + 1));
    for (int64_t frame = range.first; frame <= range.last; frame += range.step) wanted[frame] = true;
  }
  Frames frames;
  for (int64_t frame = lowest; frame < std::ssize(wanted); ++frame)
    if (wanted[frame]) frames.push_back(frame);
  return frames;
}

Frames parse_frames(std::string_view text) { return parse_numbers("--frames", text); }

Frames parse_frames(const std::optional<std::string>& text, Rate fps, double duration) {
  return text ? parse_frames(*text) : from_to(0, std::max<int64_t>(0, fps.frames_in(duration) - 1));
}

std::string frames_text(const Frames& frames) {
  std::vector<std::string> items;
  for (size_t first = 0, last = 0; first < frames.size(); first = ++last) {
    const int64_t step = first + 1 < frames.size() ? frames[first + 1] - frames[first] : 1;
    while (last + 1 < frames.size() && frames[last + 1] - frames[last] == step) ++last;
    // A short run with a step is easier to read as a list.
    if (step > 1 && last - first < 3) last = first;
    if (last == first)
      items.push_back(std::to_string(frames[first]));
    else
      items.push_back(fmt::format("{}-{}{}", frames[first], frames[last], step > 1 ? fmt::format(":{}", step) : ""));
  }
  return join(items, ",");
}

std::string frames_phrase(const Frames& frames) {
  constexpr size_t longest = 80;
  const std::string text = frames_text(frames);
  if (text.size() > longest) return fmt::format("frames {} and more", text.substr(0, text.rfind(',', longest)));
  return fmt::format("frame{} {}", frames.size() == 1 ? "" : "s", text);
}

Frames united(const Frames& a, const Frames& b) {
  Frames both;
  std::ranges::set_union(a, b, std::back_inserter(both));
  return both;
}

Frames without(const Frames& all, const Frames& dropped) {
  Frames rest;
  std::ranges::set_difference(all, dropped, std::back_inserter(rest));
  return rest;
}

bool holds(const Frames& frames, int64_t frame) { return std::ranges::binary_search(frames, frame); }

std::vector<Frames> segments_of(const Frames& frames) {
  std::vector<Frames> segments;
  for (const int64_t frame : frames) {
    if (segments.empty() || segments.back().back() / segment_frames != frame / segment_frames) segments.emplace_back();
    segments.back().push_back(frame);
  }
  return segments;
}

Frames shard_of(const Frames& frames, const std::string& shard, bool whole_segments) {
  const std::vector<std::string_view> parts = split(shard, '/');
  const int64_t index = parse_integer(trim(parts.front())).value_or(0);
  const int64_t count = parse_integer(trim(parts.back())).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count || count > most_frames)
    throw InputError("--shard {}: expected I/N with I from 1 to N, such as 3/8", shard);
  // Rounding up gives the spare work to the first shards, which start first and have least to simulate.
  const auto cut = [&](size_t units, int64_t done) { return (static_cast<int64_t>(units) * done + count - 1) / count; };
  if (!whole_segments)
    return {frames.begin() + cut(frames.size(), index - 1), frames.begin() + cut(frames.size(), index)};
  const std::vector<Frames> segments = segments_of(frames);
  Frames mine;
  for (int64_t segment = cut(segments.size(), index - 1); segment < cut(segments.size(), index); ++segment)
    mine.insert(mine.end(), segments[segment].begin(), segments[segment].end());
  return mine;
}

}  // namespace throng::job
