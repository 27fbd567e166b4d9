#pragma once

#include "layout/layout.h"
#include "media/develop.h"

namespace throng::job {

// Which pixels of a layout a job makes, and where they go in its picture: the canvas, one screen, or a crop of either.
class Framing {
 public:
  // The wanted area of one screen.
  struct Part {
    const layout::Screen* screen;
    Rect area;
    // In the picture.
    Int2 at;
    int quarter_turns;
    std::vector<float> ramp;

    bool whole() const { return area == screen->bounds(); }
  };

  // Keeps a reference to the layout. Throws InputError.
  Framing(const layout::Layout& layout, const std::optional<std::string>& screen,
          const std::optional<std::string>& crop);

  Int2 size() const { return size_; }
  const std::vector<Part>& parts() const { return parts_; }

  // The parts' images, laid out as the picture, or with `alone` that one part upright by itself.
  std::vector<media::Layer> layers(const std::vector<media::Image>& images, std::optional<size_t> alone) const;

 private:
  Int2 size_;
  std::vector<Part> parts_;
};

}  // namespace throng::job
