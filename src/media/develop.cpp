#include "media/develop.h"

#include <array>
#include <bit>
#include <cstring>

#include "base/parallel.h"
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
  explicit Curve(Tone tone) {
    for (uint32_t step = 1; step < values_.size(); ++step) {
      const auto light = std::bit_cast<float>(first + (step << shift));
      values_[step] = srgb_from_linear(tone == Tone::filmic ? filmic(light) : std::min(light, 1.0F));
    }
  }

  float operator()(float light) const {
    const uint32_t place = std::bit_cast<uint32_t>(std::min(std::max(darkest, light), brightest)) - first;
    const float share = static_cast<float>(place % (1U << shift)) / (1U << shift);
    return glm::mix(values_[place >> shift], values_[(place >> shift) + 1], share);
  }

 private:
  static constexpr float darkest = 0x1p-22F;
  static constexpr float brightest = 0x1p14F;
  static constexpr uint32_t first = std::bit_cast<uint32_t>(darkest);
  static constexpr uint32_t shift = 17;

  std::array<float, ((std::bit_cast<uint32_t>(brightest) - first) >> shift) + 2> values_{};
};

// To the nearest, for a value that is not negative. What is too bright stays finite.
uint16_t half_bits(float value) {
  constexpr float largest_half = 65504;
  constexpr float least_normal = 0x1p-14F;
  if (!(value >= least_normal)) return static_cast<uint16_t>(floor_to_int(std::max(0.0F, value) * 0x1p24F + 0.5F));
  return static_cast<uint16_t>((std::bit_cast<uint32_t>(std::min(value, largest_half)) - (112U << 23U) + 0x1000U) >>
                               13U);
}

class Developer {
 public:
  Developer(const Grade& grade, const PixelFormat& format)
      : curve_(grade.tone),
        gain_(std::exp2(grade.exposure)),
        crosstalk_(grade.tone == Tone::filmic ? 0.02F : 0),
        format_(format) {}

  // Writes a row of the image, each pixel `step` bytes after the last.
  void develop_row(const Layer& layer, int y, uint8_t* out, ptrdiff_t step) const {
    const Image& image = *layer.image;
    const uint32_t row_key = scramble(static_cast<uint32_t>(y + layer.origin.y));
    for (int x = 0; x < image.size.x; ++x, out += step) {
      const size_t index = image.bounds().index({x, y});
      const float alpha = format_.alpha && !image.alpha.empty() ? saturate(image.alpha[index]) : 1;
      const float ramp = layer.ramp.empty() ? 1 : layer.ramp[x + layer.origin.x];
      if (format_.depth == Depth::half) {
        const Rgb light = image.pixels[index] * ramp;
        put(std::array{half_bits(light.r), half_bits(light.g), half_bits(light.b), half_bits(alpha)}, out);
      } else if (format_.depth == Depth::word) {
        put(glm::vec<4, uint16_t>(Vec4(encoded(image.pixels[index], alpha, ramp), alpha) * 65535.0F + 0.5F), out);
      } else {
        // Triangular noise, the same in every frame, so that it costs a video few bits. It stops at black and white.
        const uint32_t bits = scramble(row_key + static_cast<uint32_t>(x + layer.origin.x));
        const float noise = layer.dither ? static_cast<float>((bits >> 16U) + (bits & 0xffffU)) * 0x1p-16F - 1 : 0;
        const Rgb level = 255.0F * encoded(image.pixels[index], alpha, ramp);
        put(glm::vec<4, uint8_t>(Vec4(level + noise * glm::min(glm::min(level, 255.0F - level), 1.0F), 255 * alpha) +
                                 0.5F),
            out);
      }
    }
  }

 private:
  template <typename Four>
  void put(const Four& channels, uint8_t* out) const {
    if (format_.alpha)
      std::memcpy(out, &channels, sizeof(Four));
    else
      std::memcpy(out, &channels, sizeof(Four) / 4 * 3);
  }

  Rgb encoded(Rgb light, float alpha, float ramp) const {
    // As in film, each layer catches a little of the others' light, so a bright color pales to white.
    light = glm::mix(light, Rgb(luminance(light)), crosstalk_) * (alpha > 0 ? gain_ / alpha : 0);
    Rgb level(curve_(light.r), curve_(light.g), curve_(light.b));
    for (int channel = 0; channel < 3 && ramp < 1; ++channel)
      level[channel] = srgb_from_linear(ramp * linear_from_srgb(level[channel]));
    return level;
  }

  Curve curve_;
  float gain_;
  float crosstalk_;
  PixelFormat format_;
};

}  // namespace

void Grade::describe(config::Table& table) {
  table.add("exposure", exposure, "Brightens display formats; EXR is left as rendered")
      .range(-30, 30)
      .unit("stops")
      .cueable();
  table.choice("tone", tone, {"filmic", "none"}, "The curve for display formats; with none, light above 1 is clipped");
}

Still still_of(const Pixels& pixels) {
  Still still{Image(pixels.format.size, pixels.format.alpha), Depth::byte};
  for (size_t index = 0; index < still.pixels.size(); ++index) {
    const uint8_t* stored = &pixels.bytes[index * pixels.format.channels()];
    still.pixels[index] = Rgb(stored[0], stored[1], stored[2]) / 255.0F;
    if (pixels.format.alpha) still.alpha[index] = static_cast<float>(stored[3]) / 255;
  }
  return still;
}

Image undevelop(Still still) {
  static const std::vector<float> linear = [] {
    std::vector<float> table(65536);
    for (size_t level = 0; level < table.size(); ++level)
      table[level] = linear_from_srgb(static_cast<float>(level) / 65535);
    return table;
  }();
  if (still.depth == Depth::half) return still;
  parallel_chunks(still.pixels.size(), 1U << 16U, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) {
      const glm::ivec3 level(still.pixels[index] * 65535.0F + 0.5F);
      still.pixels[index] =
          Rgb(linear[level.r], linear[level.g], linear[level.b]) * (still.alpha.empty() ? 1 : still.alpha[index]);
    }
  });
  return still;
}

Int2 turned_pixel(Int2 pixel, Int2 size, int quarter_turns) {
  for (int turn = 0; turn < quarter_turns; ++turn) {
    pixel = {size.y - 1 - pixel.y, pixel.x};
    size = {size.y, size.x};
  }
  return pixel;
}

Pixels develop(std::span<const Layer> layers, const Grade& grade, const PixelFormat& format) {
  Pixels pixels{format, std::vector<uint8_t>(format.row_bytes() * format.size.y)};
  const Developer developer(grade, format);
  const auto offset = [&](Int2 pixel) {
    const auto row = static_cast<ptrdiff_t>(format.row_bytes());
    return pixel.y * row + pixel.x * (row / format.size.x);
  };
  for (const Layer& layer : layers) {
    const auto place = [&](Int2 pixel) {
      return offset(layer.at + turned_pixel(pixel, layer.image->size, layer.quarter_turns));
    };
    parallel_chunks(layer.image->size.y, 16, [&](size_t begin, size_t end) {
      for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y)
        developer.develop_row(layer, y, pixels.bytes.data() + place({0, y}), place({1, y}) - place({0, y}));
    });
  }
  return pixels;
}

}  // namespace throng::media
