#include "job/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>

#include "base/process.h"

namespace throng::job {
namespace {

// "0:07", "12:30" or "3:05:00".
std::string clock_text(double seconds) {
  const auto whole = static_cast<int64_t>(std::ceil(std::min(seconds, 1e9)));
  return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                      : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

void note(std::FILE* stream, std::string_view text) {
  if (stream != nullptr) fmt::print(stream, "Note: {}\n", text);
}

Progress::Progress(std::FILE* stream, const std::string& label)
    : stream_(stream),
      label_(label.empty() ? "Progress" : label),
      terminal_(stream != nullptr && isatty(fileno(stream)) != 0),
      openjd_(label.empty() && environment("THRONG_PROGRESS") == "openjd") {}

Progress::~Progress() {
  if (terminal_ && share_shown_ >= 0) std::fputs("\r\033[K", stream_);
}

void Progress::update(double share) {
  if (stream_ == nullptr) return;
  const std::scoped_lock guard(lock_);
  const Clock::time_point now = Clock::now();
  const double quiet = std::chrono::duration<double>(now - last_shown_).count();
  const bool due = terminal_ ? quiet > 0.1 : quiet > 10 || (quiet > 1 && share >= share_shown_ + 0.05);
  const bool ending = share >= 1 && (share_shown_ >= 0 || openjd_);
  if (share <= std::max(0.0, share_shown_) || !(due || ending)) return;
  last_shown_ = now;
  share_shown_ = share;

  const std::string left = clock_text(std::chrono::duration<double>(now - began_).count() * (1 - share) / share);
  const auto percent = static_cast<int>(100 * share);
  constexpr size_t width = 36;
  const std::string line = terminal_
                               ? fmt::format("\r{} [{:<{}}] {:3}%, {} left\033[K", label_,
                                             std::string(static_cast<size_t>(share * width), '#'), width, percent, left)
                               : fmt::format("{}: {}%, {} left\n", label_, percent, left);
  std::fputs(line.c_str(), stream_);
  std::fflush(stream_);
  if (!openjd_) return;
  fmt::print("openjd_progress: {:.1f}\n", 100 * share);
  std::fflush(stdout);
}

}  // namespace throng::job
