#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/color.h"

namespace throng::media {

// Up to four more channels of an image.
struct Pass {
  enum class Kind {
    // A part of the image's light, or of its alpha.
    light,
    cover,
    // Premultiplied color, as a display shows it.
    paint,
    data,
    // Pixels to the right, and up.
    motion
  };

  Kind kind;
  // As EXR names them.
  std::vector<std::string> channels;
  std::vector<Vec4> values{};

  // Whether a mean of two values makes sense.
  bool blends() const { return kind < Kind::data; }
};

// What goes over the picture after its tone curve, and what goes under it.
inline Pass overlay_pass() { return {Pass::Kind::paint, {"overlay.R", "overlay.G", "overlay.B", "overlay.A"}}; }
inline Pass backdrop_pass() { return {Pass::Kind::paint, {"backdrop.R", "backdrop.G", "backdrop.B", "backdrop.A"}}; }

// Linear light, row by row from the top.
struct Image {
  Int2 size{0};
  std::vector<Rgb> pixels;
  // Coverage, by which the light is already multiplied. Empty if nothing needs it.
  std::vector<float> alpha;
  std::vector<Pass> passes;

  Image() = default;
  explicit Image(Int2 image_size, bool with_alpha = false)
      : size(image_size), pixels(bounds().area()), alpha(with_alpha ? pixels.size() : 0) {}

  Rect bounds() const { return {{0, 0}, size}; }
  Rgb& operator[](Int2 pixel) { return pixels[bounds().index(pixel)]; }
  const Rgb& operator[](Int2 pixel) const { return pixels[bounds().index(pixel)]; }

  void add(Int2 pixel, Vec4 light) {
    (*this)[pixel] += Rgb(light);
    if (!alpha.empty()) alpha[bounds().index(pixel)] += light.a;
  }

  // The values of the pass with those channels, or none.
  std::span<const Vec4> find(const Pass& like) const {
    for (const Pass& each : passes)
      if (each.channels == like.channels) return each.values;
    return {};
  }
  // The same, but it is added if it is missing, and starts as zeros. The values stay put as more are added.
  std::span<Vec4> pass(const Pass& like) {
    for (Pass& each : passes)
      if (each.channels == like.channels) return each.values;
    return passes.emplace_back(Pass{like.kind, like.channels, std::vector<Vec4>(pixels.size())}).values;
  }
};

// Its light and alpha at another size. In image_file.cpp.
std::vector<Vec4> resized(const Image& image, Int2 size);

}  // namespace throng::media
