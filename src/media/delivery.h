#pragma once

#include "media/develop.h"
#include "media/primaries.h"

namespace throng::media {

// The most that a player takes.
struct Limits {
  std::string player = "this delivery";
  std::optional<int> width;
  std::optional<int> height;
  std::optional<int64_t> pixels;
  std::optional<int64_t> macroblocks;
  std::optional<double> fps;
  std::optional<int64_t> pixel_rate;
  std::optional<int64_t> macroblock_rate;

  void describe(config::Table& table);

  struct Breach {
    std::string what;
    // Whether a lower frame rate alone would mend it.
    bool of_rate;
  };
  std::optional<Breach> breach(Int2 size, Rate rate) const;
};

// How pictures are stored: a delivery file.
struct Delivery {
  config::Place place;
  std::vector<std::string> extensions;
  Limits limits;
  // All its parameters, as they were read.
  config::Settings settings;

  virtual ~Delivery() = default;
  virtual void describe(config::Table& table);
  // What it wants a picture of this size as, padding and all. `clear` is whether the background is transparent.
  virtual PixelFormat pixel_format(Int2 size, bool clear) const = 0;
};

struct SequenceDelivery final : Delivery {
  enum class Format { png, tiff, jpeg, dpx, exr };

  Format format = Format::png;
  int bits = 8;
  int quality = 95;
  // The rest is for EXR. The index of a compression is its place among these names.
  enum class Compression : uint8_t {};
  static const std::vector<std::string>& compressions();
  Compression compression{};
  std::optional<ColorSpace> ocio;
  Primaries primaries = rec709;

  void describe(config::Table& table) override;
  PixelFormat pixel_format(Int2 size, bool clear) const override;
};

struct VideoDelivery final : Delivery {
  std::string encoder;
  std::string pixels;
  config::Node options;
  std::string tag;
  Int2 multiple{1};
  Int2 least{1};
  bool alpha = false;
  int threads = 0;

  void describe(config::Table& table) override;
  // In video.cpp, which knows FFmpeg's pixel formats.
  PixelFormat pixel_format(Int2 size, bool clear) const override;
};

const config::Kinds<Delivery>& delivery_kinds();

}  // namespace throng::media
