#pragma once

#include "job/take.h"

namespace throng::live {

// As they were typed.
struct RehearseOptions {
  job::TakeOptions take;
  std::optional<std::string> takes;
  std::optional<std::string> listen;
  std::optional<std::string> port;
  std::optional<std::string> osc;
  std::optional<std::string> osc_listen;
  std::optional<std::string> tuio;
};

// Prints the page's address to `results`, and rehearses until the process is interrupted.
void rehearse(const RehearseOptions& options, std::FILE* results, std::FILE* messages);

}  // namespace throng::live
