#pragma once

#include "job/shoot.h"

namespace throng::job {

// As they were typed. The framing and scale are each tile's, and the files are the sheet's.
struct TakesOptions {
  RenderOptions render;
  std::optional<std::string> seeds;
  std::vector<std::string> varied;
};

// Renders a labelled contact sheet: a tile for each seed and each mix of the varied values.
void takes(TakesOptions options, std::FILE* messages);

}  // namespace throng::job
