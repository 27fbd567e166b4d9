#include "render/lettering.h"

#include "base/text.h"

namespace throng::render {
namespace {

constexpr std::string_view alphabet = "0123456789abcdefghijklmnopqrstuvwxyz-_.,=:#[]/ ";
// In the alphabet's order, then the box. The highest of a row's five bits is on the left.
constexpr std::array<std::array<uint8_t, 7>, alphabet.size() + 1> font{
    {{14, 17, 19, 21, 25, 17, 14}, {4, 12, 4, 4, 4, 4, 14},      {14, 17, 1, 6, 8, 16, 31},
     {30, 1, 1, 14, 1, 1, 30},     {17, 17, 17, 31, 1, 1, 1},    {31, 16, 30, 1, 1, 17, 14},
     {14, 16, 16, 30, 17, 17, 14}, {31, 1, 2, 4, 4, 4, 4},       {14, 17, 17, 14, 17, 17, 14},
     {14, 17, 17, 15, 1, 1, 14},   {14, 17, 17, 31, 17, 17, 17}, {30, 17, 17, 30, 17, 17, 30},
     {15, 16, 16, 16, 16, 16, 15}, {30, 17, 17, 17, 17, 17, 30}, {31, 16, 16, 30, 16, 16, 31},
     {31, 16, 16, 30, 16, 16, 16}, {15, 16, 16, 19, 17, 17, 15}, {17, 17, 17, 31, 17, 17, 17},
     {14, 4, 4, 4, 4, 4, 14},      {1, 1, 1, 1, 1, 17, 14},      {17, 18, 20, 24, 20, 18, 17},
     {16, 16, 16, 16, 16, 16, 31}, {17, 27, 21, 21, 17, 17, 17}, {17, 25, 25, 21, 19, 19, 17},
     {14, 17, 17, 17, 17, 17, 14}, {30, 17, 17, 30, 16, 16, 16}, {14, 17, 17, 17, 21, 18, 13},
     {30, 17, 17, 30, 18, 17, 17}, {15, 16, 16, 14, 1, 1, 30},   {31, 4, 4, 4, 4, 4, 4},
     {17, 17, 17, 17, 17, 17, 14}, {17, 17, 17, 10, 10, 4, 4},   {17, 17, 17, 21, 21, 27, 17},
     {17, 17, 10, 4, 10, 17, 17},  {17, 17, 10, 4, 4, 4, 4},     {31, 1, 2, 4, 8, 16, 31},
     {0, 0, 0, 14, 0, 0, 0},       {0, 0, 0, 0, 0, 0, 31},       {0, 0, 0, 0, 0, 12, 12},
     {0, 0, 0, 0, 12, 4, 8},       {0, 0, 31, 0, 31, 0, 0},      {0, 12, 12, 0, 12, 12, 0},
     {10, 10, 31, 10, 31, 10, 10}, {14, 8, 8, 8, 8, 8, 14},      {14, 2, 2, 2, 2, 2, 14},
     {1, 1, 2, 4, 8, 16, 16},      {0, 0, 0, 0, 0, 0, 0},        {31, 17, 17, 17, 17, 17, 31}}};

// The letters from U+00C0 to U+00FF without their accents.
constexpr std::string_view unaccented = "aaaaaaaceeeeiiiidnoooooxouuuuy?saaaaaaaceeeeiiiidnooooo?ouuuuy?y";

}  // namespace

Lettering::Lettering(std::string_view text, Int2 center, Int2 room) {
  const std::string lower = lowercase(text);
  for (size_t index = 0; index < lower.size(); ++index) {
    // In UTF-8, these bytes carry on the character before.
    if ((lower[index] & 0xc0) == 0x80) continue;
    const char letter = lower[index] == '\xc3' ? unaccented[lower[index + 1] & 0x3f] : lower[index];
    glyphs_.push_back(font[std::min(alphabet.find(letter), alphabet.size())]);
  }
  const Int2 dots(6 * glyphs_.size() + 1, 9);
  dot_ = std::max(1, std::min(room.x / dots.x, room.y / 7));
  area_ = {center - dots * dot_ / 2, dots * dot_};
}

bool Lettering::inked(Int2 pixel) const {
  const Int2 dot = (pixel - area_.origin) / dot_ - 1;
  if (dot.x < 0 || dot.x % 6 == 5 || dot.y < 0 || dot.y == 7) return false;
  return (glyphs_[dot.x / 6][dot.y] >> (4 - dot.x % 6) & 1) != 0;
}

}  // namespace throng::render
