#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/rate.h"

namespace throng::job {

// In rising order, with no repeats.
using Frames = std::vector<int64_t>;

// "40" or "0-299", or with no text all the frames of the duration. Throws InputError.
Frames parse_frames(const std::optional<std::string>& text, Rate fps, double duration);

// Makes the folder, and throws InputError unless the file may be written.
void prepare_output(const Path& file, bool overwrite);

// A path in whose file name a run of # stands for the frame number.
class FramePath {
 public:
  explicit FramePath(const Path& pattern);

  // With a name in place of a token such as {population}. A # in the name stays text.
  FramePath with(std::string_view token, std::string_view name) const;

  bool numbered() const { return digits_ > 0; }
  std::string pattern() const { return before_ + std::string(digits_, '#') + after_; }
  Path at(int64_t frame) const;
  // Makes the folder, and throws InputError unless each frame has a file of its own that may be written.
  void prepare(const Frames& frames, bool overwrite) const;

 private:
  std::string before_;
  size_t digits_ = 0;
  std::string after_;
};

}  // namespace throng::job
