#pragma once

#include "job/picture.h"
#include "layout/layout.h"
#include "render/paint.h"

namespace throng::job {

// Which pixels of a layout a job makes: the canvas, one screen, or a crop of either.
class Framing {
 public:
  // Keeps a reference to the layout. `clear` is whether the background is transparent. Throws InputError.
  Framing(const layout::Layout& layout, const std::optional<std::string>& screen,
          const std::optional<std::string>& crop, bool clear);

  const Picture& picture() const { return picture_; }
  // Given an image for each part of the picture.
  std::vector<render::Target> targets(std::span<media::Image> images) const;

 private:
  Picture picture_;
  std::vector<const layout::Screen*> screens_;
};

}  // namespace throng::job
