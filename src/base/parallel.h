#pragma once

#include <cstddef>
#include <functional>

namespace throng {

// The default is OpenMP's (the cores in the process's affinity mask, or OMP_NUM_THREADS), but no more than Slurm or
// OpenCue has given the task.
int thread_count();
void set_thread_count(int count);

// Runs task(0) to task(count - 1) in any order, and rethrows the error of the lowest that fails. Those above
// it may be left out.
void parallel_for(size_t count, const std::function<void(size_t)>& task);

// The same over [begin, end) pieces. The cuts depend on `chunk` alone, never on the thread count.
void parallel_chunks(size_t count, size_t chunk, const std::function<void(size_t begin, size_t end)>& task);

}  // namespace throng
