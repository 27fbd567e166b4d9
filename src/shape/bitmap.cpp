#include "shape/bitmap.h"

#include "base/bytes.h"
#include "base/parallel.h"
#include "media/image_file.h"
#include "shape/texture.h"

namespace throng::shape {
namespace {

template <typename T, size_t Size>
std::array<T, Size> table_of(T (*function)(float)) {
  std::array<T, Size> table{};
  for (size_t index = 0; index < Size; ++index) table[index] = function(static_cast<float>(index) / (Size - 1));
  return table;
}

const auto linear_of_byte = table_of<float, 256>(linear_from_srgb);
// By the square root of the light, in which the curve is nearly straight.
const auto byte_of_root = table_of<uint8_t, 4096>(
    [](float root) { return static_cast<uint8_t>(std::lround(255.49F * srgb_from_linear(root * root))); });

Vec4 linear_pixel(const media::Still& still, Int2 pixel, Bitmap::Holds holds) {
  const float alpha = still.alpha.empty() ? 1 : still.alpha[still.bounds().index(pixel)];
  if (holds == Bitmap::Holds::data) return {still[pixel], alpha};
  if (still.depth == media::Depth::half) return {still[pixel] / std::max(alpha, 1e-4F), alpha};
  const Int3 bytes(glm::clamp(still[pixel], 0.0F, 1.0F) * 255.0F + 0.5F);
  return {linear_of_byte[bytes.r], linear_of_byte[bytes.g], linear_of_byte[bytes.b], alpha};
}

}  // namespace

Bitmap::Bitmap(Int2 size, Holds holds, bool has_alpha, const std::function<Vec4(Int2)>& paint)
    : holds_(holds), has_alpha_(has_alpha) {
  add_level(size, paint);
  for (; size != Int2(1); size = levels_.back().size) {
    const Int2 half = glm::max(size / 2, 1);
    add_level(half, [&](Int2 pixel) {
      // Where a side is odd, some take three rows or columns. What is clear has no say in the color.
      const Int2 first = pixel * size / half;
      const Rect block{first, (pixel + 1) * size / half - first};
      Vec4 sum(0);
      float weights = 0;
      for (int y = first.y; y < block.end().y; ++y) {
        for (int x = first.x; x < block.end().x; ++x) {
          const Vec4 value = decoded(levels_.back().pixels[Rect{{0, 0}, size}.index({x, y})]);
          const float weight = holds == Holds::color ? value.a + 1e-3F : 1;
          sum += Vec4(Rgb(value) * weight, value.a);
          weights += weight;
        }
      }
      return Vec4(Rgb(sum) / weights, sum.a / static_cast<float>(block.area()));
    });
  }
}

Bitmap::Bitmap(const media::Still& still, Holds holds)
    : Bitmap(still.size, holds, !still.alpha.empty(), [&](Int2 pixel) { return linear_pixel(still, pixel, holds); }) {}

Vec4 Bitmap::decoded(glm::u8vec4 pixel) const {
  if (holds_ == Holds::data) return Vec4(pixel) * (1 / 255.0F);
  return {linear_of_byte[pixel.r], linear_of_byte[pixel.g], linear_of_byte[pixel.b],
          static_cast<float>(pixel.a) * (1 / 255.0F)};
}

glm::u8vec4 Bitmap::encoded(Vec4 value) const {
  // In this order, what is not a number becomes zero.
  for (int channel = 0; channel < 4; ++channel) value[channel] = std::min(1.0F, std::max(0.0F, value[channel]));
  glm::u8vec4 pixel(value * 255.0F + 0.5F);
  for (int channel = 0; channel < 3 && holds_ == Holds::color; ++channel)
    pixel[channel] = byte_of_root[floor_to_int(std::sqrt(value[channel]) * (byte_of_root.size() - 1) + 0.5F)];
  return pixel;
}

void Bitmap::add_level(Int2 size, const std::function<Vec4(Int2)>& paint) {
  const Rect area{{0, 0}, size};
  Level level{size, std::vector<glm::u8vec4>(area.area())};
  parallel_for(size.y, [&](size_t y) {
    for (int x = 0; x < size.x; ++x) level.pixels[area.index({x, y})] = encoded(paint({x, y}));
  });
  levels_.push_back(std::move(level));
}

Vec4 Bitmap::at(const Level& level, Vec2 uv) const {
  // One is added so that truncating rounds down.
  const Vec2 place = uv * Vec2(level.size) + 0.5F;
  const Int2 corner(place);
  const Vec2 share = place - Vec2(corner);
  const Int2 low(corner.x > 0 ? corner.x - 1 : level.size.x - 1, corner.y > 0 ? corner.y - 1 : level.size.y - 1);
  const Int2 high(corner.x < level.size.x ? corner.x : 0, corner.y < level.size.y ? corner.y : 0);
  const auto along = [&](int y) {
    const glm::u8vec4* row = &level.pixels[static_cast<size_t>(y) * level.size.x];
    return glm::mix(decoded(row[low.x]), decoded(row[high.x]), share.x);
  };
  return glm::mix(along(low.y), along(high.y), share.y);
}

Vec4 Bitmap::at(Vec2 uv, float width) const {
  uv = glm::clamp(uv, -1e6F, 1e6F);
  uv = {fraction(uv.x), 1 - fraction(uv.y)};
  const float detail = level_for(width * static_cast<float>(std::max(size().x, size().y)), levels_.size());
  const auto finer = static_cast<size_t>(detail);
  const float coarse_share = detail - static_cast<float>(finer);
  const Vec4 fine = at(levels_[finer], uv);
  return coarse_share > 0 ? glm::mix(fine, at(levels_[finer + 1], uv), coarse_share) : fine;
}

std::shared_ptr<const Bitmap> read_bitmap(const Path& file, Bitmap::Holds holds) {
  return std::make_shared<Bitmap>(media::read_image(file), holds);
}

uint64_t Bitmap::hash() const {
  const std::vector<glm::u8vec4>& pixels = levels_[0].pixels;
  return hash_bytes({reinterpret_cast<const char*>(pixels.data()), pixels.size() * sizeof(glm::u8vec4)}) + size().x;
}

}  // namespace throng::shape
