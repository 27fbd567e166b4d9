#pragma once

#include <cstdio>

#include "job/frames.h"
#include "media/difference.h"

namespace throng::job {

// As they were typed.
struct CompareOptions {
  std::string first;
  std::string second;
  std::optional<std::string> frames;
  std::optional<std::string> threshold;
  std::optional<std::string> share;
  std::optional<std::string> psnr;
  std::optional<std::string> heat_map;
  bool overwrite = false;
};

struct Comparison {
  struct Frame {
    int64_t number;
    media::Difference difference;
    // What is past the tolerance, or nothing.
    std::string fault;
  };

  media::Tolerance tolerance;
  std::vector<Frame> frames;
  // Frames that only one side has, or that differ in size.
  std::vector<std::string> mismatches;

  media::Difference total() const;
  Frames differing() const;
  bool same() const { return mismatches.empty() && differing().empty(); }
};

// Each side is an image, a sequence or a video. Throws InputError.
Comparison compare(const CompareOptions& options, std::FILE* messages);

// As the bytes of a PNG file.
std::string png_of(const media::Pixels& pixels);

}  // namespace throng::job
