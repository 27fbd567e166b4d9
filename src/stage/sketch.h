#pragma once

#include <string>
#include <vector>

#include "base/color.h"

namespace throng::stage {

// What --debug draws over the picture.
struct Sketch {
  static constexpr Rgb white{1};
  static constexpr Rgb gray{0.02F};
  static constexpr Rgb blue{0.02F, 0.15F, 1};
  static constexpr Rgb green{0.05F, 0.9F, 0.1F};
  static constexpr Rgb yellow{1, 0.8F, 0};
  static constexpr Rgb red{1, 0, 0};

  struct Line {
    Vec3 from;
    Vec3 to;
    Rgb color;
    // In pixels.
    int width = 1;
  };
  struct Label {
    Vec3 center;
    std::string text;
  };

  std::vector<Line> lines;
  std::vector<Label> labels;
};

}  // namespace throng::stage
