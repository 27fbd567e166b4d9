#include "base/parallel.h"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <exception>

#include "base/process.h"
#include "base/text.h"

namespace throng {

namespace {

// OpenMP's own setting holds only for the thread that made it, and frames are written on another.
std::atomic<int> chosen_threads = 0;

// A farm manager does not always confine a task to the cores that it gives it.
int usual_threads() {
  for (const char* name : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "CUE_THREADS"})
    if (const int64_t given = parse_integer(environment(name)).value_or(0); given > 0)
      return static_cast<int>(std::min<int64_t>(given, omp_get_max_threads()));
  return omp_get_max_threads();
}

}  // namespace

int thread_count() {
  static const int usual = usual_threads();
  return chosen_threads > 0 ? chosen_threads.load() : usual;
}

void set_thread_count(int count) { chosen_threads = count; }

void parallel_for(size_t count, const std::function<void(size_t)>& task) {
  if (count == 0) return;
  if (count == 1) return task(0);
  std::exception_ptr error;
  std::atomic<size_t> failed = count;
#pragma omp parallel for schedule(dynamic) num_threads(thread_count())
  for (size_t index = 0; index < count; ++index) {
    try {
      if (index < failed) task(index);
    } catch (...) {
#pragma omp critical
      if (index < failed) {
        failed = index;
        error = std::current_exception();
      }
    }
  }
  if (error) std::rethrow_exception(error);
}

void parallel_chunks(size_t count, size_t chunk, const std::function<void(size_t, size_t)>& task) {
  parallel_for((count + chunk - 1) / chunk,
               [&](size_t index) { task(index * chunk, std::min(count, (index + 1) * chunk)); });
}

}  // namespace throng
