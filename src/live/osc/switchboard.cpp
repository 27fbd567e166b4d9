#include "live/osc/switchboard.h"

#include "live/osc/addresses.h"

namespace throng::live {

bool Switchboard::attempt(const std::function<void()>& work) try {
  work();
  return true;
} catch (const InputError& error) {
  tally_.refuse(error.what());
  return false;
}

void Switchboard::hear(std::string_view packet, double time) {
  credit_ = std::min(most_per_second, credit_ + (time - last_time_.value_or(time)) * most_per_second);
  last_time_ = time;
  std::vector<Message> messages;
  attempt([&] { messages = decode_packet(packet); });
  std::vector<Message> cursors;
  for (const Message& message : messages) {
    if (message.address == "/tuio/2Dcur") cursors.push_back(message);
    // Sensors send their other profiles unasked.
    if (message.address.starts_with("/tuio/")) continue;
    attempt([&] {
      if (const std::optional<Command> command = command_of(message)) put_through(*command);
    });
  }
  if (!cursors.empty())
    attempt([&] { tuio_.hear(cursors, [&](const Cursor& cursor) { return attempt([&] { put_through(cursor); }); }); });
  ++tally_.heard;
}

void Switchboard::put_through(const Command& command) {
  const auto* wish = std::get_if<Wish>(&command);
  const std::string action = wish != nullptr ? wish->cue.find("do")->text : "";
  if (action == "visit" && visitors_.size() >= most_visitors && !visitors_.contains(wish->topic))
    throw InputError("there are more than {} visitors; send /throng/leave for those who have gone", most_visitors);
  // Visitors who are not there could leave without end.
  if (topic_of(command).empty() || (action == "leave" && !visitors_.contains(wish->topic))) {
    if (credit_ < 1) throw InputError("there are more than {} cues a second", most_per_second);
    --credit_;
  }
  if (!inbox_.post(command, Inbox::Sender::osc)) throw InputError("too many messages are waiting");
  if (action == "visit") visitors_.insert(wish->topic);
  if (action == "leave") visitors_.erase(wish->topic);
}

}  // namespace throng::live
