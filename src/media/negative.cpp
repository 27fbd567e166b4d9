#include "media/negative.h"

#include <bit>
#include <cstring>

namespace throng::media {
namespace {

constexpr float largest_half = 65504;

// To the nearest, for a value that is not negative. What is too bright stays finite.
uint16_t half_bits(float value) {
  constexpr float least_normal = 0x1p-14F;
  if (!(value >= least_normal)) return static_cast<uint16_t>(floor_to_int(std::max(0.0F, value) * 0x1p24F + 0.5F));
  return static_cast<uint16_t>((std::bit_cast<uint32_t>(std::min(value, largest_half)) - (112U << 23U) + 0x1000U) >>
                               13U);
}

}  // namespace

Negative::Negative(const Image& first, const PixelFormat& wanted) : blank_{wanted, {}} {
  for (const Pass& pass : first.passes)
    for (const std::string& name : pass.channels) blank_.extra.push_back({name, !pass.blends()});
  blank_.format.extra = static_cast<int>(blank_.extra.size());
  if (wanted.space != nullptr) conversion_.emplace(*wanted.space);
  if (conversion_ || !blank_.extra.empty()) blank_.format.depth = Depth::single;
}

// Of a pass, or with none of the picture.
std::vector<Rgb> Negative::colors(const Layer& layer, int y, const Pass* pass) const {
  const Image& image = *layer.image;
  const size_t first = image.bounds().index({0, y});
  const bool ramped = !layer.ramp.empty() && (pass == nullptr || pass->kind == Pass::Kind::light);
  std::vector<Rgb> row(image.size.x);
  for (size_t x = 0; x < row.size(); ++x)
    row[x] = glm::min((pass != nullptr ? Rgb(pass->values[first + x]) : image.pixels[first + x]) *
                          (ramped ? layer.ramp[x + layer.origin.x] : 1),
                      largest_half);
  if (conversion_) conversion_->apply(row);
  return row;
}

void Negative::develop_row(const Layer& layer, int y, uint8_t* out, ptrdiff_t step) const {
  const Image& image = *layer.image;
  const size_t first = image.bounds().index({0, y});
  const auto put = [&](size_t channels, const auto& value_at) {
    const size_t bytes = channels * sizeof(value_at(0)[0]);
    for (int x = 0; x < image.size.x; ++x) {
      const auto value = value_at(x);
      std::memcpy(out + x * step, &value, bytes);
    }
    out += bytes;
  };
  const std::vector<Rgb> light = colors(layer, y, nullptr);
  const auto picture = [&](int x) {
    return Vec4(light[x], image.alpha.empty() ? 1 : saturate(image.alpha[first + x]));
  };
  const size_t own = blank_.format.alpha ? 4 : 3;
  if (blank_.format.depth == Depth::half)
    return put(own, [&](int x) {
      const Vec4 value = picture(x);
      return std::array{half_bits(value.r), half_bits(value.g), half_bits(value.b), half_bits(value.a)};
    });
  put(own, picture);
  for (const Pass& pass : image.passes) {
    const bool colored = pass.kind == Pass::Kind::light || pass.kind == Pass::Kind::paint;
    const std::vector<Rgb> converted = colored ? colors(layer, y, &pass) : std::vector<Rgb>();
    put(pass.channels.size(), [&](int x) {
      Vec4 value = pass.values[first + x];
      for (int turn = 0; turn < layer.quarter_turns && pass.kind == Pass::Kind::motion; ++turn)
        value = {value.y, -value.x, 0, 0};
      return colored ? Vec4(converted[x], value.a) : value;
    });
  }
}

}  // namespace throng::media
