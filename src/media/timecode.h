#pragma once

#include <string>

#include "base/rate.h"

namespace throng::media {

// An SMPTE time of day.
class Timecode {
 public:
  // HH:MM:SS:FF, or with a semicolon before the frames for drop-frame. Throws InputError.
  Timecode(const std::string& text, Rate rate);

  Timecode later_by(int64_t frames) const;
  std::string text() const;
  // As EXR and DPX hold it.
  uint32_t packed() const;

 private:
  Rate rate_;
  bool drop_;
  int frame_ = 0;
};

}  // namespace throng::media
