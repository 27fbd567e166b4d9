#pragma once

#include "job/shoot.h"

namespace throng::job {

// Checks all the input, then renders what is not there yet. Progress goes to `messages`, unless it is null.
// If there is a stream for `stats`, it is told where the time went.
void render(const RenderOptions& options, std::FILE* messages, std::FILE* stats = nullptr);

}  // namespace throng::job
