#include "render/tasks.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "base/parallel.h"

namespace throng::render {
namespace {

#ifdef __SSE__
class FlushToZero {
 public:
  FlushToZero() { _mm_setcsr(before_ | flush_results | flush_inputs); }
  FlushToZero(const FlushToZero&) = delete;
  FlushToZero& operator=(const FlushToZero&) = delete;
  ~FlushToZero() { _mm_setcsr(before_); }

 private:
  static constexpr unsigned flush_results = 0x8000;
  static constexpr unsigned flush_inputs = 0x0040;
  unsigned before_ = _mm_getcsr();
};
#else
struct [[maybe_unused]] FlushToZero {};
#endif

}  // namespace

void run_tasks(size_t count, const std::function<void(size_t)>& task) {
  parallel_for(count, [&](size_t index) {
    const FlushToZero mode;
    task(index);
  });
}

void run_chunks(size_t count, size_t chunk, const std::function<void(size_t, size_t)>& task) {
  parallel_chunks(count, chunk, [&](size_t begin, size_t end) {
    const FlushToZero mode;
    task(begin, end);
  });
}

}  // namespace throng::render
