#pragma once

#include <glm/gtc/type_precision.hpp>
#include <unordered_map>

#include "media/libav.h"

namespace throng::media {

// FFmpeg's HAP Q encoder is up to four levels off for one flat color in 25. This tries each flat color that it meets,
// and if need be gives the encoder a neighbor that comes out nearer.
class FlatColors {
 public:
  // Of a trial picture: a block of 4x4 for each color within two levels of one.
  static constexpr Int2 trial_size{4 * 125, 4};

  // An open encoder of RGBA at that size, which is like the real one.
  explicit FlatColors(libav::Codec encoder);

  void nudge(AVFrame& frame);

 private:
  using Color = glm::u8vec4;

  Color best_for(Color wanted);

  libav::Codec encoder_;
  libav::Codec decoder_;
  std::unordered_map<uint32_t, Color> known_;
};

}  // namespace throng::media
