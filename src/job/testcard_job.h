#pragma once

#include "job/shipment.h"

namespace throng::job {

// As they were typed.
struct TestcardOptions {
  std::string layout;
  std::vector<std::string> sets;
  OutputOptions output;
  std::optional<std::string> fps;
  std::optional<std::string> plan;
  std::optional<std::string> csv;
};

// Checks all the input, then writes the files. Progress goes to `messages`, unless it is null.
void testcard(TestcardOptions options, std::FILE* messages);

}  // namespace throng::job
