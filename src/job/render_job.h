#pragma once

#include <cstdio>

#include "job/take.h"

namespace throng::job {

// As they were typed.
struct RenderOptions {
  TakeOptions take;
  std::vector<std::string> outputs;
  std::optional<std::string> quality;
  std::optional<std::string> frames;
  std::optional<std::string> scale;
  std::optional<std::string> crop;
  bool overwrite = false;
};

// Checks all the input, then renders. Progress goes to `messages`, unless it is null.
void render(const RenderOptions& options, std::FILE* messages);

}  // namespace throng::job
