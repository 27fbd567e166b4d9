#pragma once

#include "base/files.h"
#include "job/frames.h"

namespace throng::job {

constexpr std::string_view screen_token = "{screen}";

// A path in whose file name a run of # stands for a number.
class FramePath {
 public:
  explicit FramePath(const Path& pattern);

  // With a name in place of a token such as {population}. A # in the name stays text.
  FramePath with(std::string_view token, std::string_view name) const;

  bool numbered() const { return digits_ > 0; }
  std::string pattern() const { return before_ + std::string(digits_, '#') + after_; }
  Path at(int64_t number) const;
  // The numbers of the files that exist.
  Frames numbers() const;

 private:
  std::string before_;
  size_t digits_ = 0;
  std::string after_;
};

}  // namespace throng::job
