#pragma once

#include "base/files.h"

namespace throng {

// Empty if the variable is not set.
std::string environment(const char* name);

// The file that this process runs.
Path program_path();
// Where the scenes and presets are: beside an installed program, or else in the tree that it was built from.
Path shipped_folder();
// The part of the program that reads and writes image files: beside an installed one, or else where it was built.
Path images_module();
// Tells one build of the program from another: its version and a hash of its bytes.
const std::string& program_build();

// What the machine, and any limit on this process or its group, allows it, in bytes.
size_t usable_memory();
// The most that this process has had in use, in bytes.
size_t peak_memory();
// Has the allocator keep what is freed. Otherwise it gives back each tile's and frame's buffers, and the system clears
// them afresh for the next.
void keep_freed_memory();

// Runs a program, with no shell, on this process's streams. Returns whether it succeeded.
bool run_program(std::vector<std::string> command);

}  // namespace throng
