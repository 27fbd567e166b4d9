#pragma once

#include "base/files.h"

namespace throng {

// Empty if the variable is not set.
std::string environment(const char* name);

// The file that this process runs.
Path program_path();
// Tells one build of the program from another: its version and a hash of its bytes.
const std::string& program_build();

// Runs a program, with no shell, on this process's streams. Returns whether it succeeded.
bool run_program(std::vector<std::string> command);

}  // namespace throng
