#pragma once

#include "base/files.h"
#include "media/delivery.h"
#include "media/timecode.h"

namespace throng::media {

// Loads now what the first of these would otherwise wait for. Throws WorkError.
void prepare_image_files();

// The bytes of an image file, for the given path. Equal pictures give equal bytes. Throws WorkError.
std::string encode_image(const Path& path, const Pixels& pixels, const SequenceDelivery& delivery,
                         const std::optional<Timecode>& timecode = {});

// Throws InputError.
Still read_image(const Path& path);
// The same from a file's bytes. The name's extension says what they are.
Still decode_image(std::string_view bytes, const std::string& name);

// Whether it opens as an image, but does not say that throng made it.
bool is_anothers_image(const Path& path);

}  // namespace throng::media
