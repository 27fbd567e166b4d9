#include "job/frames.h"

#include <numeric>

#include "base/error.h"
#include "base/text.h"

namespace throng::job {
namespace {

constexpr int64_t most_frames = 20'000'000;

Frames from_to(int64_t first, int64_t last) {
  if (last >= most_frames) throw InputError("frame {} is past the limit of {} frames", last, most_frames);
  Frames frames(static_cast<size_t>(last - first + 1));
  std::iota(frames.begin(), frames.end(), first);
  return frames;
}

void check_free(const Path& file, bool overwrite) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(file, error);
  if (!std::filesystem::exists(status)) return;
  if (!std::filesystem::is_regular_file(status))
    throw InputError("cannot write '{}': it is not a plain file", file.string());
  if (!overwrite) throw InputError("'{}' already exists; give --overwrite to replace it", file.string());
}

}  // namespace

void prepare_output(const Path& file, bool overwrite) {
  // The folders come first: until they exist, a path that climbs out of one with .. names nothing.
  prepare_to_write(file);
  check_free(file, overwrite);
}

Frames parse_frames(const std::optional<std::string>& text, Rate fps, double duration) {
  if (!text) return from_to(0, std::max<int64_t>(0, fps.frames_in(duration) - 1));
  const std::vector<std::string_view> ends = split(*text, '-');
  const std::optional<int64_t> first = parse_integer(ends.front());
  const std::optional<int64_t> last = parse_integer(ends.back());
  if (ends.size() > 2 || !first || !last)
    throw InputError("--frames {}: expected a frame or a range, such as 40 or 0-299", *text);
  if (*last < *first) throw InputError("--frames {}: the range ends before it begins", *text);
  return from_to(*first, *last);
}

FramePath::FramePath(const Path& pattern) : before_(pattern.string()) {
  size_t last = before_.rfind('#');
  // A lone # before a digit, as in "take #2", is part of the name.
  const auto is_text = [&](size_t at) {
    return std::isdigit(static_cast<unsigned char>(before_[at + 1])) != 0 && (at == 0 || before_[at - 1] != '#');
  };
  while (last != std::string::npos && is_text(last)) last = std::string_view(before_).substr(0, last).rfind('#');
  if (last == std::string::npos || last < before_.size() - pattern.filename().string().size()) return;
  const size_t first = before_.find_last_not_of('#', last) + 1;
  digits_ = last + 1 - first;
  after_ = before_.substr(last + 1);
  before_.resize(first);
}

FramePath FramePath::with(std::string_view token, std::string_view name) const {
  FramePath named = *this;
  for (std::string* part : {&named.before_, &named.after_})
    for (size_t at = part->find(token); at != std::string::npos; at = part->find(token, at + name.size()))
      part->replace(at, token.size(), name);
  return named;
}

Path FramePath::at(int64_t frame) const {
  return numbered() ? fmt::format("{}{:0{}}{}", before_, frame, digits_, after_) : before_;
}

void FramePath::prepare(const Frames& frames, bool overwrite) const {
  if (!numbered() && frames.size() > 1)
    throw InputError("'{}' names one file, but there are {} frames; put #### in its name, or choose one with --frames",
                     before_, frames.size());
  prepare_output(at(frames.back()), overwrite);
  for (const int64_t frame : frames) check_free(at(frame), overwrite);
}

}  // namespace throng::job
