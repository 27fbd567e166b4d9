#pragma once

#include "job/shoot.h"

namespace throng::job {

// Checks all the input, then renders what is not there yet. Progress goes to `messages`, unless it is null.
void render(const RenderOptions& options, std::FILE* messages);

}  // namespace throng::job
