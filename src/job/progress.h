#pragma once

#include <chrono>
#include <cstdio>
#include <mutex>
#include <string>

namespace throng::job {

// Tells the user something that does not stop the work, unless the stream is null.
void note(std::FILE* stream, std::string_view text);

inline double seconds_since(std::chrono::steady_clock::time_point then) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - then).count();
}

// Shows how far a task has come: a bar on a terminal, and elsewhere plain lines that farm managers can read.
class Progress {
 public:
  // With a null stream it shows nothing. Only a command's main task goes without a label.
  explicit Progress(std::FILE* stream, const std::string& label = "");
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // From any thread. A task that is over within moments never shows.
  void update(double share);

 private:
  using Clock = std::chrono::steady_clock;

  std::FILE* stream_;
  std::string label_;
  bool terminal_;
  bool openjd_;
  std::mutex lock_;
  Clock::time_point began_ = Clock::now();
  Clock::time_point last_shown_ = began_;
  double share_shown_ = -1;
};

}  // namespace throng::job
