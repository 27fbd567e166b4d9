#include "media/display.h"

#include <array>
#include <bit>

#include "base/random.h"

namespace throng::media {
namespace {

// An S in the logarithm of the light, which leaves middle gray where it is.
float filmic(float light) {
  constexpr float contrast = 1.35F;
  constexpr float gray = 0.18F;
  const float raised = std::pow(light / gray, contrast) * gray;
  return raised / (raised + 1 - gray);
}

// The curve and the encoding in one table. A float's top bits index it, so its steps are even in stops.
class Curve {
 public:
  Curve() {
    for (uint32_t step = 0; step < values_.size(); ++step)
      values_[step] = srgb_from_linear(filmic(std::bit_cast<float>(first + (step << shift))));
  }

  float operator()(float light) const {
    const uint32_t place = std::bit_cast<uint32_t>(std::min(std::max(darkest, light), brightest)) - first;
    const float share = static_cast<float>(place % (1U << shift)) / (1U << shift);
    return glm::mix(values_[place >> shift], values_[(place >> shift) + 1], share);
  }

 private:
  static constexpr float darkest = 0x1p-20F;
  static constexpr float brightest = 0x1p12F;
  static constexpr uint32_t first = std::bit_cast<uint32_t>(darkest);
  static constexpr uint32_t shift = 18;

  std::array<float, ((std::bit_cast<uint32_t>(brightest) - first) >> shift) + 2> values_{};
};

}  // namespace

void Grade::describe(config::Table& table) {
  table.add("exposure", exposure, "Brightens display formats; EXR is left as rendered")
      .range(-30, 30)
      .unit("stops")
      .cueable();
}

std::vector<uint8_t> display_bytes(const Image& image, const Grade& grade) {
  static const Curve curve;
  const float gain = std::exp2(grade.exposure);
  std::vector<uint8_t> bytes(3 * image.pixels.size());
  for (size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
    // As in film, each layer catches a little of the others' light, so a bright color pales to white.
    const Rgb light = glm::mix(image.pixels[pixel], Rgb(luminance(image.pixels[pixel])), 0.02F) * gain;
    // Triangular noise, the same in every frame, so that it costs a video few bits.
    const uint32_t bits = scramble(static_cast<uint32_t>(pixel));
    const float noise = static_cast<float>((bits >> 16U) + (bits & 0xffffU)) * 0x1p-16F - 1;
    for (int channel = 0; channel < 3; ++channel) {
      const float level = 255 * curve(light[channel]);
      // The noise stops at black and white, which stay clean.
      bytes[3 * pixel + channel] = static_cast<uint8_t>(level + 0.5F + noise * std::min({1.0F, level, 255 - level}));
    }
  }
  return bytes;
}

}  // namespace throng::media
