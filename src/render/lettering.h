#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "base/math.h"

namespace throng::render {

// One line in built-in block capitals, so that a test card needs no font and is the same everywhere.
// A character that has no letter shows as a box.
class Lettering {
 public:
  // As large as fits in `room`, in whole pixels for each dot.
  Lettering(std::string_view text, Int2 center, Int2 room);

  // With a border round the letters.
  const Rect& area() const { return area_; }
  bool inked(Int2 pixel) const;

 private:
  // Seven rows of five dots each, from the top.
  std::vector<std::array<uint8_t, 7>> glyphs_;
  int dot_;
  Rect area_;
};

}  // namespace throng::render
