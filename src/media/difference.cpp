#include "media/difference.h"

#include "base/parallel.h"

namespace throng::media {
namespace {

Vec4 stored_at(const Image& still, size_t index) {
  return {still.pixels[index], still.alpha.empty() ? 1 : still.alpha[index]};
}

bool finite(Vec4 value) { return std::isfinite(value.r + value.g + value.b + value.a); }

// Light above white keeps rising, so that a change in a highlight still shows.
Vec4 levels_at(const Still& still, size_t index) {
  Vec4 value = stored_at(still, index);
  // Rounding undoes the reader's scaling exactly, so a byte is a whole level.
  if (still.depth != Depth::half) return glm::round(value * 65535.0F) / 257.0F;
  for (int channel = 0; channel < 3; ++channel) value[channel] = srgb_from_linear(value[channel]);
  return 255.0F * value;
}

float gap_between(Vec4 a, Vec4 b) {
  const Vec4 gap = glm::abs(a - b);
  return std::max({gap.r, gap.g, gap.b, gap.a});
}

Rgb heat(float gap, float threshold, float gray) {
  if (gap == 0) return Rgb(gray);
  if (gap <= threshold) return glm::mix(Rgb(gray), Rgb(30, 90, 255), gap / threshold);
  return {255, 255 * saturate(std::log2(1 + gap - threshold) / 7), 0};
}

}  // namespace

void Difference::add(const Difference& more) {
  pixels += more.pixels;
  over += more.over;
  patch = std::max(patch, more.patch);
  broken += more.broken;
  largest = std::max(largest, more.largest);
  squared += more.squared;
  signed_sum += more.signed_sum;
}

double Difference::decibels() const {
  return 10 * std::log10(255 * 255 * 3 * static_cast<double>(std::max<size_t>(1, pixels)) / squared);
}

double Difference::shift() const {
  const glm::dvec3 size = glm::abs(signed_sum);
  return std::max({size.r, size.g, size.b}) / static_cast<double>(std::max<size_t>(1, pixels));
}

void Tolerance::describe(config::Table& table) {
  table.add("threshold", threshold, "A pixel differs if a channel is off by more").range(0, 255).unit("levels");
  table.add("share", share, "Greatest share of the pixels that may differ").range(0, 1);
  table.add("psnr", psnr, "Least peak signal to noise").range(0, 200).unit("dB");
  table.add("shift", shift, "Greatest change in a channel's mean").range(0, 255).unit("levels");
  table.add("patch", patch, "Most pixels that may differ in any one block of 8x8").range(0, 64);
}

std::string Tolerance::breach(const Difference& difference) const {
  std::vector<std::string> faults;
  if (difference.broken > 0)
    faults.push_back(fmt::format("NaN or infinity in {}", counted(difference.broken, "pixel")));
  if (difference.share_over() > share)
    faults.push_back(fmt::format("{:.3g}% of the pixels differ by over {} levels, where {:.3g}% may",
                                 100 * difference.share_over(), threshold, 100 * share));
  if (difference.patch > patch)
    faults.push_back(fmt::format("{} pixels in a block of 8x8 differ by over {} levels, where {} may", difference.patch,
                                 threshold, patch));
  if (difference.decibels() < psnr) faults.push_back(fmt::format("{:.1f} dB is under {}", difference.decibels(), psnr));
  if (difference.shift() > shift)
    faults.push_back(
        fmt::format("the mean has moved by {:.2f} levels, where {} is allowed", difference.shift(), shift));
  return join(faults, "; ");
}

size_t count_broken(const Image& image) {
  size_t count = 0;
  for (size_t index = 0; index < image.pixels.size(); ++index) count += finite(stored_at(image, index)) ? 0 : 1;
  return count;
}

Difference difference(const Still& a, const Still& b, float threshold) {
  constexpr size_t block = 8;
  const auto width = static_cast<size_t>(a.size.x);
  std::vector<Difference> parts(divide_up<size_t>(a.size.y, block));
  parallel_chunks(a.pixels.size(), block * width, [&](size_t begin, size_t end) {
    Difference part{end - begin};
    std::vector<int> patches(divide_up(width, block));
    for (size_t index = begin; index < end; ++index) {
      if (!finite(stored_at(a, index)) || !finite(stored_at(b, index))) {
        ++part.broken;
        continue;
      }
      if (a.depth == b.depth && stored_at(a, index) == stored_at(b, index)) continue;
      const Vec4 first = levels_at(a, index);
      const Vec4 second = levels_at(b, index);
      const float gap = gap_between(first, second);
      if (gap > threshold) {
        ++part.over;
        part.patch = std::max(part.patch, ++patches[index % width / block]);
      }
      part.largest = std::max<double>(part.largest, gap);
      const Rgb change = glm::clamp(Rgb(second), 0.0F, 255.0F) - glm::clamp(Rgb(first), 0.0F, 255.0F);
      part.squared += length_squared(change);
      part.signed_sum += change;
    }
    parts[begin / (block * width)] = part;
  });
  Difference whole;
  for (const Difference& part : parts) whole.add(part);
  return whole;
}

Pixels heat_map(const Still& a, const Still& b, float threshold) {
  Pixels map{{a.size, Depth::byte, false}, std::vector<uint8_t>(3 * a.pixels.size())};
  parallel_chunks(a.pixels.size(), 1U << 15U, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) {
      const Vec4 first = levels_at(a, index);
      const Vec4 second = levels_at(b, index);
      const Rgb color =
          finite(stored_at(a, index)) && finite(stored_at(b, index))
              ? heat(gap_between(first, second), threshold, 0.3F * glm::clamp(luminance(first), 0.0F, 255.0F))
              : Rgb(255, 0, 255);
      for (int channel = 0; channel < 3; ++channel)
        map.bytes[3 * index + channel] = static_cast<uint8_t>(color[channel]);
    }
  });
  return map;
}

}  // namespace throng::media
