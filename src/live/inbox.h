#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "live/command.h"

namespace throng::live {

// Of two commands of a kind with the same topic, only the later matters. Empty if every one does.
std::string topic_of(const Command& command);

// Commands on their way from any thread to the rehearsal's. It is bounded, and a flood of OSC cannot keep the page out.
class Inbox {
 public:
  enum class Sender { page, osc };
  struct Letter {
    Command command;
    Sender sender;
    // Rising, among those of one sender.
    int64_t ticket;
  };

  // Returns its ticket, or nothing if there is no room. It replaces one that it makes pointless.
  std::optional<int64_t> post(Command command, Sender sender);
  // The page's come first. While `seeking`, only one that goes somewhere else.
  std::optional<Letter> take(bool seeking);
  // Until there is a letter, or that long.
  void wait(std::chrono::duration<double> longest);

 private:
  struct Queue {
    std::deque<Letter> letters;
    int64_t tickets = 0;
  };

  std::mutex lock_;
  std::condition_variable arrived_;
  std::array<Queue, 2> queues_;
};

}  // namespace throng::live
