#pragma once

#include <cstddef>
#include <functional>

namespace throng::render {

// parallel_for and parallel_chunks, with denormal numbers flushed to zero as Embree wants. The mode is put back
// after each task: the simulation shares these threads, and its results would change.
void run_tasks(size_t count, const std::function<void(size_t)>& task);
void run_chunks(size_t count, size_t chunk, const std::function<void(size_t begin, size_t end)>& task);

}  // namespace throng::render
