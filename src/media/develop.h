#pragma once

#include <cstdint>
#include <span>

#include "config/table.h"
#include "media/image.h"

namespace throng::media {

enum class Tone { filmic, none };

// A scene's `grade` section: how linear light becomes a picture for a display.
struct Grade {
  float exposure = 0;
  Tone tone = Tone::filmic;

  void describe(config::Table& table);
};

enum class Depth {
  // Graded, encoded as sRGB, and with straight alpha. Bytes are dithered.
  byte,
  word,
  // Linear as rendered, with premultiplied alpha.
  half
};

struct PixelFormat {
  Int2 size;
  Depth depth;
  bool alpha;

  int channels() const { return alpha ? 4 : 3; }
  size_t row_bytes() const { return static_cast<size_t>(size.x) * channels() * (depth == Depth::byte ? 1 : 2); }
  bool operator==(const PixelFormat&) const = default;
};

// A picture as a file stores it: interleaved, row by row from the top.
struct Pixels {
  PixelFormat format;
  std::vector<uint8_t> bytes;
};

// A picture that was read from a file: its channels as they are stored, with integers scaled to run from 0 to 1.
struct Still : Image {
  Depth depth = Depth::byte;
};

// Of pixels in bytes.
Still still_of(const Pixels& pixels);

// The light that `develop`, with no grade, would turn back into the still.
Image undevelop(Still still);

// An image's place in a picture.
struct Layer {
  const Image* image;
  Int2 at{0};
  // Clockwise.
  int quarter_turns = 0;
  // The image's own place in its screen, which keys the dither and indexes the ramp.
  Int2 origin{0};
  // By column: the share of the projector's light, which therefore comes after the tone curve. May be empty.
  std::span<const float> ramp{};
  // False for a picture that has had its dither.
  bool dither = true;
};

// What no layer covers is black and clear.
Pixels develop(std::span<const Layer> layers, const Grade& grade, const PixelFormat& format);

// Where a pixel of an image of this size goes when the image is turned.
Int2 turned_pixel(Int2 pixel, Int2 size, int quarter_turns);

}  // namespace throng::media
