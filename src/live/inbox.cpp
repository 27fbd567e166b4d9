#include "live/inbox.h"

namespace throng::live {
namespace {

constexpr size_t most_waiting = 256;

bool leaves_for_elsewhere(const Command& command) {
  return std::holds_alternative<Seek>(command) || std::holds_alternative<Restart>(command) ||
         std::holds_alternative<Load>(command);
}

bool needs_no_place(const Command& command) {
  return std::holds_alternative<Play>(command) || std::holds_alternative<Look>(command);
}

}  // namespace

std::string topic_of(const Command& command) {
  if (const auto* set = std::get_if<Set>(&command)) return set->over == 0 ? set->key : "";
  if (const auto* wish = std::get_if<Wish>(&command)) return wish->topic;
  if (const auto* cursor = std::get_if<Cursor>(&command))
    return cursor->phase == Cursor::Phase::down ? "" : std::to_string(cursor->id);
  return std::holds_alternative<Seek>(command) || std::holds_alternative<Look>(command) ? "any" : "";
}

std::optional<int64_t> Inbox::post(Command command, Sender sender) {
  const std::string topic = topic_of(command);
  const std::scoped_lock hold(lock_);
  Queue& queue = queues_.at(static_cast<size_t>(sender));
  for (auto other = queue.letters.rbegin(); !topic.empty() && other != queue.letters.rend(); ++other) {
    // What lies between two of different kinds may depend on the first: a click after a seek, or a seek after a set.
    const bool alike = other->command.index() == command.index();
    if (alike && topic_of(other->command) == topic) {
      queue.letters.erase(std::next(other).base());
      break;
    }
    if ((sender == Sender::page && !alike) ||
        (alike && std::holds_alternative<Set>(command) && topic_of(other->command).empty()))
      break;
  }
  if (queue.letters.size() >= most_waiting) return std::nullopt;
  queue.letters.push_back({std::move(command), sender, ++queue.tickets});
  arrived_.notify_one();
  return queue.tickets;
}

std::optional<Inbox::Letter> Inbox::take(bool seeking) {
  const std::scoped_lock hold(lock_);
  for (Queue& queue : queues_) {
    if (queue.letters.empty()) continue;
    if (const Command& next = queue.letters.front().command;
        seeking && !leaves_for_elsewhere(next) && !needs_no_place(next))
      continue;
    Letter letter = std::move(queue.letters.front());
    queue.letters.pop_front();
    return letter;
  }
  return std::nullopt;
}

void Inbox::wait(std::chrono::duration<double> longest) {
  std::unique_lock hold(lock_);
  arrived_.wait_for(hold, longest, [&] { return !queues_[0].letters.empty() || !queues_[1].letters.empty(); });
}

}  // namespace throng::live
