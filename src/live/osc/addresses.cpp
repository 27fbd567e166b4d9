#include "live/osc/addresses.h"

#include "base/text.h"

namespace throng::live {
namespace {

// A color or a point.
constexpr size_t most_numbers = 3;

// As x, y and z; or as x and z, at the height of a hand.
Vec3 place_from(const Message& message, size_t first) {
  message.need_arguments(first + 2, first + 3);
  const auto at = [&](size_t index) { return message.number(index, -1e5, 1e5); };
  const size_t last = message.arguments.size() - 1;
  return {at(first), last == first + 2 ? at(first + 1) : 0, at(last)};
}

Set set_from(const Message& message, const std::string& key, size_t first, double over) {
  message.need_arguments(first + 1, first + most_numbers);
  return {key, message.value(first, message.arguments.size() - first), over};
}

// Only these, so that no cue from outside can name a file.
Wish cue_from(const Message& message) {
  const std::vector<std::string> actions{"lunge", "spawn", "sibling", "group", "lift", "feed", "goal"};
  const std::vector<std::string> keys{"who", "name", "id", "x", "mutation", "position"};
  const auto one_of = [&](size_t index, const std::vector<std::string>& names) {
    const std::string& word = message.text(index);
    if (!std::ranges::contains(names, word))
      throw InputError("{} does not take '{}'; the choices are {}", message.address, word, join(names));
    return word;
  };
  Wish wish = Wish::to(one_of(0, actions));
  for (size_t index = 1; index < message.arguments.size();) {
    const std::string key = one_of(index++, keys);
    const size_t count = key == "position" ? 3 : 1;
    wish.with(key, message.value(index, count));
    index += count;
  }
  return wish;
}

// A controller's button sends 1 as it is pressed, and 0 as it is let go.
std::optional<Command> if_pressed(const Message& message, Command command) {
  message.need_arguments(0, 1);
  if (!message.arguments.empty() && message.number(0, 0, 1e9) == 0) return std::nullopt;
  return command;
}

}  // namespace

std::optional<Command> command_of(const Message& message) {
  constexpr int last_visitor = 499'998;
  const std::string& address = message.address;
  if (address == "/throng/visit") return Wish::visit(message.whole(0, 0, last_visitor), place_from(message, 1));
  if (address == "/throng/leave") return Wish::leave(message.whole(0, 0, last_visitor));
  if (address == "/throng/touch") return Wish::touch(place_from(message, 0));
  if (address == "/throng/cue") return cue_from(message);
  if (address == "/throng/set") return set_from(message, message.text(0), 1, 0);
  if (address == "/throng/ramp") return set_from(message, message.text(0), 2, message.number(1, 0, 1e7));
  if (address == "/throng/play" || address == "/throng/pause")
    return if_pressed(message, Play{address == "/throng/play"});
  if (const std::string_view start = "/throng/set/"; address.starts_with(start))
    return set_from(message, address.substr(start.size()), 0, 0);
  if (const std::string_view start = "/throng/button/"; address.starts_with(start))
    if (const int64_t number = parse_integer(address.substr(start.size())).value_or(0);
        number > 0 && number < 1'000'000)
      return if_pressed(message, Press{static_cast<int>(number)});
  throw InputError("there is no OSC address '{}'", address.substr(0, 100));
}

}  // namespace throng::live
