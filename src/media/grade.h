#pragma once

#include "media/color_space.h"

namespace throng::media {

enum class Tone { filmic, none };

// How one frame's linear light becomes a picture for a display.
struct Grade {
  static constexpr float daylight = 6500;

  float exposure = 0;
  Tone tone = Tone::filmic;
  float temperature = daylight;
  float tint = 0;
  float saturation = 1;
  float fade = 0;
  std::optional<ColorSpace> ocio{};

  // White balance and saturation together, unless they do nothing.
  std::optional<Mat3> balance() const;
};

// Of their numbers; the rest is the first one's.
Grade mix(const Grade& a, const Grade& b, float share);

// A scene's `grade` section.
struct GradePlan : Grade {
  struct Key {
    double at = 0;
    // One for each number of a Grade.
    std::array<std::optional<float>, 5> values;

    void describe(config::Table& table);
  };

  std::vector<Key> keys{};
  double fade_in = 0;
  double fade_out = 0;

  void describe(config::Table& table);
  // `last` is the time of the piece's last frame.
  Grade at(double time, double last) const;
};

// Those numbers, under their keys.
std::vector<std::pair<std::string, float>> numbers_of(const Grade& grade);

}  // namespace throng::media
