#include "support/logo.h"

#include "media/image_file.h"

namespace throng::test {

bool in_logo(Int2 pixel) {
  const std::array<Rect, 5> strokes{
      {{{0, 0}, {16, 64}}, {{0, 48}, {40, 16}}, {{56, 0}, {16, 64}}, {{56, 0}, {40, 16}}, {{56, 28}, {32, 12}}}};
  return std::ranges::any_of(strokes, [&](const Rect& stroke) { return stroke.contains(pixel); });
}

void write_logo(const Folder& folder, uint32_t color) {
  media::Pixels pixels{{logo_size, media::Depth::byte, true}, {}};
  for (int y = 0; y < logo_size.y; ++y)
    for (int x = 0; x < logo_size.x; ++x)
      for (const uint32_t value : {color >> 16U, color >> 8U, color, in_logo({x, y}) ? 255U : 0U})
        pixels.bytes.push_back(static_cast<uint8_t>(value));
  folder.write("logo.png", media::encode_image("logo.png", pixels, media::SequenceDelivery()));
}

}  // namespace throng::test
