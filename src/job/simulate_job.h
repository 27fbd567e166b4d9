#pragma once

#include <cstdio>

#include "job/take.h"

namespace throng::job {

// As they were typed.
struct SimulateOptions {
  TakeOptions take;
  std::optional<std::string> seconds;
  std::optional<std::string> frames;
  std::optional<std::string> export_path;
  std::optional<std::string> events;
  std::optional<std::string> checkpoints;
  bool overwrite = false;
};

struct Simulated {
  // The warm-up's are included.
  int64_t steps;
  int64_t agent_steps;
  double step_seconds;
  // At the end.
  double time;
  uint64_t hash;
  std::vector<config::Named<sim::Measures>> populations;
  // A seed file's `characters`, for all who are on a belt.
  std::string dna{};
};

// Checks all the input, then simulates. Progress goes to `messages`, unless it is null.
Simulated simulate(const SimulateOptions& options, std::FILE* messages);

}  // namespace throng::job
