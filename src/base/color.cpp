#include "base/color.h"

namespace throng {

float srgb_from_linear(float linear) {
  return linear < 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

float linear_from_srgb(float encoded) {
  return encoded < 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

Rgb hex_color(uint32_t hex) {
  const auto channel = [hex](unsigned shift) {
    return linear_from_srgb(static_cast<float>(hex >> shift & 255U) / 255);
  };
  return {channel(16), channel(8), channel(0)};
}

}  // namespace throng
