#pragma once

#include "media/image_file.h"

// All that calls OpenImageIO, which takes a quarter of a second to load. It is a module of its own, so that a command
// loads it only if it must, and then while its other threads work.
namespace throng::media::images {

// Each is as the function that passes its work on to it.
std::string encode(const Path& path, const Pixels& pixels, const SequenceDelivery& delivery,
                   const std::optional<Timecode>& timecode);
Still read(const Path& path, std::optional<std::string_view> bytes);
bool is_anothers(const Path& path);
std::vector<Vec4> resized(const Image& image, Int2 size);
std::function<void(std::span<Rgb>)> conversion(const ColorSpace& to);

struct Module {
  decltype(&images::encode) encode;
  decltype(&images::read) read;
  decltype(&images::is_anothers) is_anothers;
  decltype(&images::resized) resized;
  decltype(&images::conversion) conversion;
};

// Throws WorkError.
const Module& loaded();

}  // namespace throng::media::images
