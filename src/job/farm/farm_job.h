#pragma once

#include "job/farm/plan.h"
#include "job/shoot.h"

namespace throng::job {

// As they were typed.
struct FarmOptions {
  std::string engine;
  RenderOptions render;
  std::string shards;
  std::optional<std::string> folder;
  bool submit = false;
  // The same take and the same render, as arguments.
  Words take_words;
  Words render_words;
  Words sbatch_words;
};

// Checks the job as a render would, writes its scripts, and submits them if asked. Throws WorkError if that fails.
void farm(const FarmOptions& options, std::FILE* results, std::FILE* messages);

}  // namespace throng::job
