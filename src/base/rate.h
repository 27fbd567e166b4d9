#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace throng {

// Frames a second as a fraction in lowest terms, so that 29.97 never drifts.
struct Rate {
  int frames = 30;
  int seconds = 1;

  // "25", "12.5" or "30000/1001", from 0.01 to 1000. 23.976, 29.97, 59.94 and their like mean N/1.001.
  static std::optional<Rate> parse(std::string_view text);

  double value() const { return static_cast<double>(frames) / seconds; }
  double time_of(int64_t frame) const { return static_cast<double>(frame * seconds) / frames; }
  // The number of frames that start before the given time.
  int64_t frames_in(double time) const;
  std::string text() const;
  bool operator==(const Rate&) const = default;
};

}  // namespace throng
