#pragma once

#include "live/performance.h"

namespace throng::live {

// Cues that are ready to give.
struct Button {
  std::string label;
  std::vector<Wish> wishes;
};

// Those that the scene and its seed have, and those that its populations answer to with no more said.
std::vector<Button> buttons_for(const Performance& performance, const config::Node& scene_file);

}  // namespace throng::live
