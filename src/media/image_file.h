#pragma once

#include "base/files.h"
#include "media/delivery.h"
#include "media/timecode.h"

namespace throng::media {

// The file appears whole or not at all, and equal pictures give equal bytes. Throws WorkError.
void write_image(const Path& path, const Pixels& pixels, const SequenceDelivery& delivery,
                 const std::optional<Timecode>& timecode = {});

// The channels as they are stored, with integers scaled to run from 0 to 1. Throws InputError.
Image read_image(const Path& path);

}  // namespace throng::media
