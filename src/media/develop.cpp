#include "media/develop.h"

#include <array>
#include <cstring>

#include "base/parallel.h"
#include "base/random.h"
#include "media/negative.h"
#include "media/row.h"

namespace throng::media {
namespace {

class Developer {
 public:
  Developer(const Grade& grade, const PixelFormat& format)
      : curve_(grade.tone),
        plain_(Tone::none),
        // As in film, each layer catches a little of the others' light, so a bright color pales to white.
        exposure_{std::exp2(grade.exposure), grade.tone == Tone::filmic && !grade.ocio ? 0.02F : 0},
        kept_(1 - grade.fade),
        balance_(grade.balance()),
        format_(format) {
    if (grade.ocio) conversion_.emplace(*grade.ocio);
  }

  // Writes a row of the image, each pixel `step` bytes after the last.
  void develop_row(const Layer& layer, int y, uint8_t* out, ptrdiff_t step) const {
    Row row = shown_row(*layer.image, y);
    for (size_t x = 0; x < row.width() && !layer.ramp.empty(); ++x)
      row.set(x, {ramped(row.get(x), layer.ramp[x + layer.origin.x]), row.get(x).a});
    if (format_.padded) std::fill_n(row.channel(3), row.width(), 1.0F);
    const bool words = format_.depth == Depth::word;
    // The noise is the same in every frame, so that it costs a video few bits.
    const uint32_t key = scramble(static_cast<uint32_t>(y + layer.origin.y)) + static_cast<uint32_t>(layer.origin.x);
    if (!words) row.to_levels(layer.dither ? std::optional(key) : std::nullopt);
    const ptrdiff_t size = static_cast<ptrdiff_t>(words ? 2 : 1) * format_.channels();
    std::vector<uint8_t> turned(step == size ? 0 : size * row.width());
    row.pack(words ? 65535 : 1, format_.channels(), words ? 2 : 1, turned.empty() ? out : turned.data());
    for (size_t at = 0; at < turned.size(); at += size, out += step) std::memcpy(out, &turned[at], size);
  }

 private:
  static Rgb ramped(Rgb level, float ramp) {
    for (int channel = 0; channel < 3 && ramp < 1; ++channel)
      level[channel] = srgb_from_linear(ramp * linear_from_srgb(level[channel]));
    return level;
  }

  // Encoded, with straight alpha. With no `alphas` it is opaque, over black.
  Row graded(std::span<const Rgb> pixels, const float* alphas) const {
    std::vector<Rgb> lights(balance_ || conversion_ ? pixels.size() : 0);
    for (size_t x = 0; x < lights.size() && balance_; ++x) lights[x] = *balance_ * pixels[x];
    Row row(pixels.size());
    row.expose(balance_ ? lights.data() : pixels.data(), alphas, exposure_);
    if (!conversion_) {
      curve_.apply(row.colors());
      return row;
    }
    for (size_t x = 0; x < lights.size(); ++x) lights[x] = row.get(x);
    conversion_->apply(lights);
    for (size_t x = 0; x < lights.size(); ++x) row.set(x, {glm::clamp(lights[x], 0.0F, 1.0F), row.get(x).a});
    return row;
  }

  // Layers meet as they do in a design program: premultiplied, but in encoded values.
  Row encoded(std::span<const Vec4> paint, size_t first, size_t width) const {
    Row row(width);
    if (paint.empty()) return row;
    for (size_t x = 0; x < width; ++x)
      if (const Vec4 own = paint[first + x]; own.a > 0) row.set(x, {Rgb(own) / own.a, own.a});
    plain_.apply(row.colors());
    for (size_t x = 0; x < width; ++x) {
      const Vec4 own = row.get(x);
      if (own.a == 0) continue;
      const Rgb level = 255.0F * Rgb(own);
      const Rgb whole(glm::ivec3(level + 0.5F));
      // A hex color that has been stored in halves is still that color.
      row.set(x, Vec4((largest(glm::abs(level - whole)) < 0.15F ? whole : level) / 255.0F, 1) * own.a);
    }
    return row;
  }

  Row shown_row(const Image& image, int y) const {
    const size_t first = image.bounds().index({0, y});
    const std::span<const Vec4> overlay = image.find(overlay_);
    const std::span<const Vec4> backdrop = image.find(backdrop_);
    const bool clear = !image.alpha.empty() && (format_.alpha || !backdrop.empty());
    Row row = graded(std::span(image.pixels).subspan(first, image.size.x), clear ? &image.alpha[first] : nullptr);
    if (overlay.empty() && backdrop.empty() && kept_ == 1) return row;
    const auto over = [](Vec4 upper, Vec4 lower) { return upper + lower * (1 - upper.a); };
    const Row under = encoded(backdrop, first, row.width());
    const Row above = encoded(overlay, first, row.width());
    for (size_t x = 0; x < row.width(); ++x) {
      const Vec4 own = row.get(x);
      const Vec4 sum = over(above.get(x), over(Vec4(Rgb(own), 1) * own.a, under.get(x)) * Vec4(Rgb(kept_), 1));
      row.set(x, glm::clamp(format_.alpha && sum.a > 0 ? Vec4(Rgb(sum) / sum.a, sum.a) : sum, 0.0F, 1.0F));
    }
    return row;
  }

  Curve curve_;
  Curve plain_;
  Row::Exposure exposure_;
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
