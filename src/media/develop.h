#pragma once

#include <cstdint>
#include <span>

#include "media/grade.h"
#include "media/image.h"

namespace throng::media {

enum class Depth {
  // Graded, encoded as sRGB, and with straight alpha. Bytes are dithered.
  byte,
  word,
  // Linear as rendered, with premultiplied alpha.
  half,
  single
};

struct PixelFormat {
  Int2 size;
  Depth depth;
  bool alpha;
  // For linear light that is not to be Rec. 709.
  const ColorSpace* space = nullptr;
  // Channels after those.
  int extra = 0;
  // Whether, having no alpha, it has a fourth channel all the same, which means nothing.
  bool padded = false;

  int channels() const { return (alpha || padded ? 4 : 3) + extra; }
  bool linear() const { return depth >= Depth::half; }
  size_t row_bytes() const {
    return static_cast<size_t>(size.x) * channels() * std::array{1, 2, 2, 4}[static_cast<size_t>(depth)];
  }
  bool operator==(const PixelFormat&) const = default;
};

// A picture as a file stores it: interleaved, row by row from the top.
struct Pixels {
  struct Channel {
    std::string name;
    // Whether a half is too coarse for it.
    bool precise;
  };

  PixelFormat format;
  std::vector<uint8_t> bytes;
  std::vector<Channel> extra{};
};

// A picture that was read from a file: its channels as they are stored, with integers scaled to run from 0 to 1.
// Floats of any size count as halves, and are in Rec. 709. Of the passes, it has only the overlay and the backdrop.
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

// What no layer covers is black and clear. Only a linear format keeps the passes, and may then come out in floats.
Pixels develop(std::span<const Layer> layers, const Grade& grade, const PixelFormat& format);

// Where a pixel of an image of this size goes when the image is turned.
Int2 turned_pixel(Int2 pixel, Int2 size, int quarter_turns);

}  // namespace throng::media
