#pragma once

#include <atomic>
#include <thread>

#include "live/bulletin.h"
#include "live/easel.h"

namespace throng::live {

// A picture as the page is given it.
struct Shown {
  // The last of the page's commands that it shows the outcome of.
  int64_t ticket = 0;
  int64_t step = 0;

  void post(Bulletin& bulletin, std::string jpeg, const Easel& easel, render::Quality quality, bool finished) const;
};

// Makes a paused picture again in `final` quality, larger each time until it is at full size. It has its own thread, so
// that nothing waits for it.
class Refiner {
 public:
  struct Job {
    Sitting sitting;
    std::shared_ptr<const layout::LayoutPlan> layout;
    std::string screen;
    Shown shown;
  };

  explicit Refiner(Bulletin& pictures);
  Refiner(const Refiner&) = delete;
  Refiner& operator=(const Refiner&) = delete;
  ~Refiner();

  void start(Job job);
  // Once it returns, no picture of an earlier job is posted.
  void abandon();
  // Why the last job failed, once.
  std::string take_failure();

 private:
  void serve();
  void refine(const Job& job, int64_t round);

  Bulletin& pictures_;
  std::mutex lock_;
  std::condition_variable changed_;
  std::optional<Job> waiting_;
  std::atomic<int64_t> round_ = 0;
  bool closing_ = false;
  std::string failure_;
  std::thread thread_;
};

}  // namespace throng::live
