#pragma once

#include "job/regrade.h"
#include "job/shipment.h"

namespace throng::job {

// As they were typed.
struct AssembleOptions {
  std::string path;
  OutputOptions output;
  std::optional<std::string> fps;
  RegradeOptions look;
};

// Joins a video's segments, or encodes finished frames anew. Throws WorkError if any of them is not whole.
void assemble(const AssembleOptions& options, std::FILE* messages);

}  // namespace throng::job
