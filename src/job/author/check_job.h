#pragma once

#include "job/shoot.h"

namespace throng::job {

// As they were typed.
struct CheckOptions {
  // Files of any kind, or the names of shipped ones.
  std::vector<std::string> files;
  // With no scene.
  RenderOptions render;
  bool quick = false;
};

// Checks each file, and each scene as a job with every seed, layout and delivery that is given. Throws an InputError
// with every fault; or if there is none, tells `results` what each is and will cost.
void check(const CheckOptions& options, std::FILE* results);

}  // namespace throng::job
