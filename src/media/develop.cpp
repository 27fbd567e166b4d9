#include "media/develop.h"

#include <array>
#include <bit>
#include <cstring>

#include "base/parallel.h"
#include "base/quad.h"
#include "base/random.h"
#include "media/negative.h"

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

  // Of the first three. The last is zero.
  Quad operator()(Quad light) const {
    const Ints place = std::bit_cast<Ints>(lesser(greater(light, Quad{} + darkest), Quad{} + brightest)) - int{first};
    const Quad share = real(place & ((1 << shift) - 1)) * (1.0F / (1U << shift));
    const Ints step = place >> shift;
    const std::array at{&values_[step[0]], &values_[step[1]], &values_[step[2]]};
    return Quad{at[0][0], at[1][0], at[2][0]} * (1 - share) + Quad{at[0][1], at[1][1], at[2][1]} * share;
  }

 private:
  static constexpr float darkest = 0x1p-22F;
  static constexpr float brightest = 0x1p14F;
  static constexpr uint32_t first = std::bit_cast<uint32_t>(darkest);
  static constexpr uint32_t shift = 17;

  std::array<float, ((std::bit_cast<uint32_t>(brightest) - first) >> shift) + 2> values_{};
};

Quad whole_levels(Quad level) { return real(truncated(level + 0.5F)); }
// Whether all of the first three are, in each of those.
Ints near_levels(Quad level, float margin) {
  const Quad off = level - whole_levels(level);
  const Ints near = greater(off, -off) < margin;
  return near & __builtin_shufflevector(near, near, 1, 2, 0, 3) & __builtin_shufflevector(near, near, 2, 0, 1, 3);
}

class Developer {
 public:
  Developer(const Grade& grade, const PixelFormat& format)
      : curve_(grade.tone),
        plain_(Tone::none),
        gain_(std::exp2(grade.exposure)),
        crosstalk_(grade.tone == Tone::filmic && !grade.ocio ? 0.02F : 0),
        kept_(1 - grade.fade),
        balance_(grade.balance()),
        format_(format) {
    if (grade.ocio) conversion_.emplace(*grade.ocio);
  }

  // Writes a row of the image, each pixel `step` bytes after the last.
  void develop_row(const Layer& layer, int y, uint8_t* out, ptrdiff_t step) const {
    std::vector<Vec4> row = shown_row(*layer.image, y);
    for (size_t x = 0; x < row.size() && !layer.ramp.empty(); ++x)
      row[x] = {ramped(row[x], layer.ramp[x + layer.origin.x]), row[x].a};
    if (format_.depth == Depth::word) return put<uint16_t>(row, 65535, out, step);
    // Triangular noise, the same in every frame, so that it costs a video few bits. It stops at black and white.
    const uint32_t row_key =
        scramble(static_cast<uint32_t>(y + layer.origin.y)) + static_cast<uint32_t>(layer.origin.x);
    std::vector<float> noise(row.size());
    for (uint32_t x = 0, count = layer.dither ? layer.image->size.x : 0; x < count; ++x) {
      const uint32_t bits = scramble(row_key + x);
      noise[x] = static_cast<float>(static_cast<int>((bits >> 16U) + (bits & 0xffffU))) * 0x1p-16F - 1;
    }
    for (size_t x = 0; x < row.size(); ++x) {
      const Quad level = 255.0F * quad(row[x]);
      // A color that bytes hold exactly needs none, and a texture codec keeps it best when it is flat.
      const Quad room = near_levels(level, 0.01F) ? Quad{} : lesser(lesser(level, 255.0F - level), Quad{1, 1, 1, 0});
      row[x] = std::bit_cast<Vec4>(level + noise[x] * room);
    }
    put<uint8_t>(row, 1, out, step);
  }

 private:
  // Rounding the whole row first lets the compiler do that in vectors.
  template <typename Level>
  void put(std::span<const Vec4> row, float scale, uint8_t* out, ptrdiff_t step) const {
    std::vector<Level> levels(4 * row.size());
    const auto* values = reinterpret_cast<const float*>(row.data());
    std::transform(values, values + levels.size(), levels.begin(),
                   [scale](float value) { return static_cast<Level>(static_cast<int>(value * scale + 0.5F)); });
    const auto copy = [&](auto bytes) {
      for (const Level *pixel = levels.data(), *end = pixel + levels.size(); pixel != end; pixel += 4, out += step)
        std::memcpy(out, pixel, bytes);
    };
    if (format_.alpha)
      copy(std::integral_constant<size_t, 4 * sizeof(Level)>());
    else
      copy(std::integral_constant<size_t, 3 * sizeof(Level)>());
  }

  static Rgb ramped(Rgb level, float ramp) {
    for (int channel = 0; channel < 3 && ramp < 1; ++channel)
      level[channel] = srgb_from_linear(ramp * linear_from_srgb(level[channel]));
    return level;
  }

  // Encoded, with straight alpha. With no `alphas` it is opaque, over black.
  std::vector<Vec4> graded(std::span<const Rgb> pixels, const float* alphas) const {
    std::vector<Vec4> row(pixels.size());
    std::vector<Rgb> lights(conversion_ ? pixels.size() : 0);
    for (size_t x = 0; x < row.size(); ++x) {
      const float alpha = alphas != nullptr ? saturate(alphas[x]) : 1;
      const Rgb own = balance_ ? *balance_ * pixels[x] : pixels[x];
      // As in film, each layer catches a little of the others' light, so a bright color pales to white.
      const Quad light = (quad(own) * (1 - crosstalk_) + luminance(own) * crosstalk_) * (alpha > 0 ? gain_ / alpha : 0);
      row[x] = std::bit_cast<Vec4>(curve_(light) + Quad{0, 0, 0, alpha});
      if (conversion_) lights[x] = std::bit_cast<Vec4>(light);
    }
    if (conversion_) conversion_->apply(lights);
    for (size_t x = 0; x < lights.size(); ++x) row[x] = {glm::clamp(lights[x], 0.0F, 1.0F), row[x].a};
    return row;
  }

  // Layers meet as they do in a design program: premultiplied, but in encoded values.
  Vec4 encoded(Vec4 paint) const {
    if (!(paint.a > 0)) return Vec4(0);
    const Quad level = 255.0F * plain_(quad(paint) / paint.a);
    // A hex color that has been stored in halves is still that color.
    return std::bit_cast<Vec4>((near_levels(level, 0.15F) ? whole_levels(level) : level) / 255.0F + Quad{0, 0, 0, 1}) *
           paint.a;
  }

  std::vector<Vec4> shown_row(const Image& image, int y) const {
    const size_t first = image.bounds().index({0, y});
    const std::span<const Vec4> overlay = image.find(overlay_);
    const std::span<const Vec4> backdrop = image.find(backdrop_);
    const bool clear = !image.alpha.empty() && (format_.alpha || !backdrop.empty());
    std::vector<Vec4> row =
        graded(std::span(image.pixels).subspan(first, image.size.x), clear ? &image.alpha[first] : nullptr);
    if (overlay.empty() && backdrop.empty() && kept_ == 1) return row;
    const auto over = [](Vec4 upper, Vec4 lower) { return upper + lower * (1 - upper.a); };
    for (size_t x = 0; x < row.size(); ++x) {
      Vec4 sum = Vec4(Rgb(row[x]), 1) * row[x].a;
      if (!backdrop.empty()) sum = over(sum, encoded(backdrop[first + x]));
      sum *= Vec4(Rgb(kept_), 1);
      if (!overlay.empty()) sum = over(encoded(overlay[first + x]), sum);
      row[x] = glm::clamp(format_.alpha && sum.a > 0 ? Vec4(Rgb(sum) / sum.a, sum.a) : sum, 0.0F, 1.0F);
    }
    return row;
  }

  Curve curve_;
  Curve plain_;
  float gain_;
  float crosstalk_;
  float kept_;
  std::optional<Mat3> balance_;
  std::optional<Conversion> conversion_;
  PixelFormat format_;
  Pass overlay_ = overlay_pass();
  Pass backdrop_ = backdrop_pass();
};

template <typename Writer>
Pixels laid_out(std::span<const Layer> layers, const Writer& writer, Pixels pixels) {
  const auto row = static_cast<ptrdiff_t>(pixels.format.row_bytes());
  pixels.bytes.resize(pixels.format.row_bytes() * pixels.format.size.y);
  for (const Layer& layer : layers) {
    const auto place = [&](Int2 pixel) {
      const Int2 at = layer.at + turned_pixel(pixel, layer.image->size, layer.quarter_turns);
      return at.y * row + at.x * (row / pixels.format.size.x);
    };
    parallel_chunks(layer.image->size.y, 16, [&](size_t begin, size_t end) {
      for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y)
        writer.develop_row(layer, y, pixels.bytes.data() + place({0, y}), place({1, y}) - place({0, y}));
    });
  }
  return pixels;
}

}  // namespace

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
  if (!format.linear()) return laid_out(layers, Developer(grade, format), {format, {}});
  const Negative negative(*layers[0].image, format);
  return laid_out(layers, negative, negative.blank());
}

}  // namespace throng::media
