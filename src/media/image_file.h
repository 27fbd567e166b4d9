#pragma once

#include <span>

#include "base/files.h"
#include "media/image.h"

// Each file appears whole or not at all, and equal pictures give equal bytes. All throw WorkError.
namespace throng::media {

// From display_bytes().
void write_png(const Path& path, Int2 size, std::span<const uint8_t> rgb);
// Half floats, linear.
void write_exr(const Path& path, const Image& image);

// The first three channels as they are stored, with integers scaled to run from 0 to 1. Throws InputError.
Image read_image(const Path& path);

}  // namespace throng::media
