#pragma once

#include <cstdint>

#include "config/table.h"
#include "media/image.h"

namespace throng::media {

// A scene's `grade` section: how linear light becomes a picture for a display.
struct Grade {
  float exposure = 0;

  void describe(config::Table& table);
};

// Exposed, through the filmic curve, encoded as sRGB and dithered: three bytes a pixel.
std::vector<uint8_t> display_bytes(const Image& image, const Grade& grade);

}  // namespace throng::media
