#pragma once

#include "media/video.h"

namespace throng::job {

// What lies where in each frame of an output.
struct Picture {
  // An area of one screen.
  struct Part {
    std::string screen;
    Rect area;
    // In the picture.
    Int2 at{0};
    int quarter_turns = 0;
    // The screen's blend, by column.
    std::vector<float> ramp;
    // As in media::VideoTags, and set only if the area is the whole screen.
    std::optional<glm::dvec2> sphere;
    bool stereo = false;

    bool operator==(const Part&) const = default;
  };

  Int2 size{0};
  std::vector<Part> parts;
  // Whether the background is transparent.
  bool clear = false;

  bool operator==(const Picture&) const = default;

  // One part by itself, upright.
  Picture alone(size_t part) const;
  std::string text() const;
  // All but the timecode.
  media::VideoTags tags() const;

  // One for each part, black and clear.
  std::vector<media::Image> blank_images(bool alpha) const;
  // Lays out the parts' images.
  std::vector<media::Layer> layers(std::span<const media::Image> images, bool dither = true) const;
  // The reverse: cuts a whole frame into the parts' images, and takes their ramps out.
  void cut(media::Image whole, std::span<media::Image> images) const;
};

}  // namespace throng::job
