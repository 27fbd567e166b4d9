#include "media/row.h"

#include <bit>
#include <cstring>

#include "base/random.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "media/row.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::media::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr float darkest = 0x1p-22F;
constexpr float brightest = 0x1p14F;
constexpr int32_t first_bits = std::bit_cast<int32_t>(darkest);
constexpr int shift = 17;

// Gathers are slow, so the two ends of each light's step are fetched as one, by a plain loop.
void look_up(const float* table, std::span<float> lights) {
  constexpr hn::CappedTag<float, 16> tag;
  constexpr hn::RebindToSigned<decltype(tag)> whole;
  constexpr size_t batch = 256;
  std::array<int32_t, batch> steps{};
  std::array<float, 2 * batch> ends{};
  for (size_t first = 0; first < lights.size(); first += batch) {
    const std::span<float> some = lights.subspan(first, std::min(batch, lights.size() - first));
    for (size_t at = 0; at < some.size(); at += hn::Lanes(tag)) {
      const auto given = hn::LoadU(tag, &some[at]);
      // What is not a number comes out black.
      const auto light =
          hn::IfThenElse(given > hn::Set(tag, darkest), hn::Min(given, hn::Set(tag, brightest)), hn::Set(tag, darkest));
      const auto place = hn::BitCast(whole, light) - hn::Set(whole, first_bits);
      hn::StoreU(hn::ShiftRight<shift>(place), whole, &steps[at]);
      hn::StoreU(
          hn::ConvertTo(tag, hn::And(place, hn::Set(whole, (1 << shift) - 1))) * hn::Set(tag, 1.0F / (1 << shift)), tag,
          &some[at]);
    }
#pragma GCC unroll 8
    for (size_t at = 0; at < some.size(); ++at) std::memcpy(&ends[2 * at], table + steps[at], 2 * sizeof(float));
    for (size_t at = 0; at < some.size(); at += hn::Lanes(tag)) {
      auto low = hn::Zero(tag);
      auto high = hn::Zero(tag);
      hn::LoadInterleaved2(tag, &ends[2 * at], low, high);
      const auto share = hn::LoadU(tag, &some[at]);
      hn::StoreU(low * (hn::Set(tag, 1) - share) + high * share, tag, &some[at]);
    }
  }
}

// The compiler makes vectors of the plain loops from here on.
HWY_FLATTEN void expose(Row& row, const Rgb* pixels, const float* alphas, Row::Exposure exposure) {
  float* red = row.channel(0);
  float* green = row.channel(1);
  float* blue = row.channel(2);
  float* alpha = row.channel(3);
  const size_t width = row.width();
  if (alphas != nullptr)
    std::transform(alphas, alphas + width, alpha, [](float given) { return saturate(given); });
  else
    std::fill_n(alpha, width, 1.0F);
#pragma omp simd
  for (size_t x = 0; x < width; ++x) {
    // Clang makes no vectors of a loop that copies a whole Rgb.
    const float caught = luminance({pixels[x].r, pixels[x].g, pixels[x].b}) * exposure.crosstalk;
    const float gain = alpha[x] > 0 ? exposure.gain / alpha[x] : 0;
    red[x] = (pixels[x].r * (1 - exposure.crosstalk) + caught) * gain;
    green[x] = (pixels[x].g * (1 - exposure.crosstalk) + caught) * gain;
    blue[x] = (pixels[x].b * (1 - exposure.crosstalk) + caught) * gain;
  }
}

// Of a value that is not negative.
HWY_INLINE int rounded(float value) {
  const float raised = value + 0.5F;
  return static_cast<int>(raised);
}
HWY_INLINE float off_level(float level) { return std::abs(level - static_cast<float>(rounded(level))); }
HWY_INLINE float with_noise(float level, float noise) {
  return level + noise * std::min(std::min(level, 255 - level), 1.0F);
}

HWY_FLATTEN void to_levels(Row& row, uint32_t key, float strength) {
  float* red = row.channel(0);
  float* green = row.channel(1);
  float* blue = row.channel(2);
  float* alpha = row.channel(3);
  const auto width = static_cast<int>(row.width());
#pragma omp simd
  for (int x = 0; x < width; ++x) {
    // It is triangular, and stops at black and white.
    const uint32_t bits = scramble(key + static_cast<uint32_t>(x));
    const float drawn = static_cast<float>(static_cast<int>((bits >> 16U) + (bits & 0xffffU))) * 0x1p-16F - 1;
    const float r = 255 * red[x];
    const float g = 255 * green[x];
    const float b = 255 * blue[x];
    // A color that bytes hold exactly needs none, and a texture codec keeps it best when it is flat.
    const float noise = std::max(std::max(off_level(r), off_level(g)), off_level(b)) < 0.01F ? 0 : drawn * strength;
    red[x] = with_noise(r, noise);
    green[x] = with_noise(g, noise);
    blue[x] = with_noise(b, noise);
    alpha[x] *= 255;
  }
}

template <typename Level, size_t Channels>
HWY_INLINE void pack_as(const Row& row, float scale, uint8_t* out) {
  const std::array from{row.channel(0), row.channel(1), row.channel(2), row.channel(3)};
  auto* HWY_RESTRICT levels = reinterpret_cast<Level*>(out);
  const size_t width = row.width();
  for (size_t x = 0; x < width; ++x)
    for (size_t channel = 0; channel < Channels; ++channel)
      levels[x * Channels + channel] = static_cast<Level>(rounded(from[channel][x] * scale));
}

void pack(const Row& row, float scale, int channels, int bytes, uint8_t* out) {
  if (bytes == 1) return channels == 3 ? pack_as<uint8_t, 3>(row, scale, out) : pack_as<uint8_t, 4>(row, scale, out);
  return channels == 3 ? pack_as<uint16_t, 3>(row, scale, out) : pack_as<uint16_t, 4>(row, scale, out);
}

}  // namespace throng::media::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::media {
namespace {

// An S in the logarithm of the light, which leaves middle gray where it is.
float filmic(float light) {
  constexpr float contrast = 1.35F;
  constexpr float gray = 0.18F;
  const float raised = std::pow(light / gray, contrast) * gray;
  return raised / (raised + 1 - gray);
}

HWY_EXPORT(look_up);
HWY_EXPORT(expose);
HWY_EXPORT(to_levels);
HWY_EXPORT(pack);

}  // namespace

Curve::Curve(Tone tone) {
  using namespace HWY_NAMESPACE;
  values_.resize(((std::bit_cast<int32_t>(brightest) - first_bits) >> shift) + 2);
  for (int32_t step = 1; step < std::ssize(values_); ++step) {
    const auto light = std::bit_cast<float>(first_bits + (step << shift));
    values_[step] = srgb_from_linear(tone == Tone::filmic ? filmic(light) : std::min(light, 1.0F));
  }
}

void Curve::apply(std::span<float> lights) const { HWY_DYNAMIC_DISPATCH(look_up)(values_.data(), lights); }

void Row::expose(const Rgb* pixels, const float* alphas, Exposure exposure) {
  HWY_DYNAMIC_DISPATCH(expose)(*this, pixels, alphas, exposure);
}

void Row::to_levels(std::optional<uint32_t> noise_key) {
  HWY_DYNAMIC_DISPATCH(to_levels)(*this, noise_key.value_or(0), noise_key ? 1 : 0);
}

void Row::pack(float scale, int channels, int bytes, uint8_t* out) const {
  HWY_DYNAMIC_DISPATCH(pack)(*this, scale, channels, bytes, out);
}

}  // namespace throng::media
#endif
