#pragma once

#include "job/shipment.h"
#include "job/take.h"

namespace throng::job {

// As they were typed.
struct RenderOptions {
  TakeOptions take;
  OutputOptions output;
  std::optional<std::string> quality;
  std::optional<std::string> loop_blend;
};

// Checks all the input, then renders. Progress goes to `messages`, unless it is null.
void render(const RenderOptions& options, std::FILE* messages);

}  // namespace throng::job
