#pragma once

#include <atomic>
#include <set>

#include "live/bulletin.h"
#include "live/inbox.h"
#include "live/osc/tuio.h"

namespace throng::live {

// What OSC has brought, counted from any thread.
struct OscTally {
  std::atomic<int64_t> heard = 0;
  std::atomic<int64_t> refused = 0;
  // Why the last was.
  Bulletin reason;

  void refuse(const std::string& why) {
    ++refused;
    reason.post(why);
  }
};

// Puts OSC packets through to an inbox, and refuses those that are bad or too many.
class Switchboard {
 public:
  // Of the cues that no later one replaces, such as touches.
  static constexpr double most_per_second = 30;
  static constexpr size_t most_visitors = 64;

  Switchboard(Inbox& inbox, OscTally& tally) : inbox_(inbox), tally_(tally) {}

  // At a time in seconds, by any steady clock.
  void hear(std::string_view packet, double time);

 private:
  // Throws InputError.
  void put_through(const Command& command);
  bool attempt(const std::function<void()>& work);

  Inbox& inbox_;
  OscTally& tally_;
  Tuio tuio_;
  double credit_ = most_per_second;
  std::optional<double> last_time_;
  // The topics of those who have come and not left.
  std::set<std::string> visitors_;
};

}  // namespace throng::live
