#pragma once

#include "job/ledger/ledger.h"

namespace throng::job {

// As they were typed.
struct VerifyOptions {
  std::string path;
  std::optional<std::string> frames;
};

// About one video or sequence.
struct Verdict {
  std::string path;
  Frames frames;
  Survey survey;
  // For a video: whether its segments have been joined.
  std::optional<bool> joined;
  // Set if the segments are whole, but something else stands where the video should.
  std::string obstacle;

  bool sound() const { return survey.wanting().empty() && obstacle.empty(); }
};

// Reads every file, and changes none. With {screen} in the path there is a verdict for each screen.
std::vector<Verdict> verify(const VerifyOptions& options, std::FILE* messages);

}  // namespace throng::job
