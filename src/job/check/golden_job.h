#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

namespace throng::job {

// As they were typed.
struct GoldenOptions {
  std::string action;
  std::string suite;
  std::vector<std::string> cases;
  std::optional<std::string> report;
  std::optional<std::string> junit;
  bool overwrite = false;
};

// Checks or updates a suite's golden frames, with a line for each on `results`. Returns whether they now hold.
bool golden(const GoldenOptions& options, std::FILE* results, std::FILE* messages);

}  // namespace throng::job
