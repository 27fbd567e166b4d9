#include "live/osc/packet.h"

#if THRONG_OSC
#include <lo/lo.h>
#endif

#include <cstring>
#include <memory>

#include "base/lists.h"
#include "live/cues.h"

namespace throng::live {
namespace {

constexpr int deepest_bundle = 8;

#if THRONG_OSC
// liblo aligns arguments to four bytes, which is too few for its union to be read in place.
template <typename T>
T unpacked(const lo_arg* argument) {
  T value;
  std::memcpy(&value, static_cast<const void*>(argument), sizeof value);
  return value;
}

Message::Argument argument_of(char type, const lo_arg* argument) {
  switch (type) {
    case LO_INT32:
      return int64_t{unpacked<int32_t>(argument)};
    case LO_INT64:
      return unpacked<int64_t>(argument);
    case LO_FLOAT:
      return unpacked<float>(argument);
    case LO_DOUBLE:
      return unpacked<double>(argument);
    case LO_TRUE:
    case LO_FALSE:
      return type == LO_TRUE;
    case LO_STRING:
    case LO_SYMBOL:
      return std::string(reinterpret_cast<const char*>(argument));
    default:
      throw InputError("an OSC argument of type '{}' is of no use here", type);
  }
}

Message decode_message(std::string bytes) {
  int error = 0;
  const std::unique_ptr<void, void (*)(void*)> parsed(
      lo_message_deserialise(bytes.data(), bytes.size(), &error),
      [](void* message) { lo_message_free(static_cast<lo_message>(message)); });
  if (!parsed || !bytes.starts_with('/')) throw InputError("a packet of {} bytes is not OSC", bytes.size());
  auto* const whole = static_cast<lo_message>(parsed.get());
  Message message{bytes.substr(0, bytes.find('\0')), {}};
  const std::string_view types = lo_message_get_types(whole);
  for (size_t index = 0; index < types.size(); ++index)
    message.arguments.push_back(argument_of(types[index], lo_message_get_argv(whole)[index]));
  return message;
}
#else
Message decode_message(const std::string& /*bytes*/) { throw InputError("this throng was built without liblo"); }
#endif

// Only liblo's server opens bundles, and that listens on every address.
std::vector<Message> decode(std::string_view packet, int depth) {
  constexpr std::string_view mark("#bundle\0", 8);
  constexpr size_t header = 16;
  if (!packet.starts_with(mark)) return {decode_message(std::string(packet))};
  if (packet.size() < header || depth == deepest_bundle) throw InputError("an OSC bundle is cut short, or too deep");
  std::vector<Message> messages;
  for (packet.remove_prefix(header); !packet.empty();) {
    size_t size = 0;
    for (const char byte : packet.substr(0, 4)) size = size << 8U | static_cast<unsigned char>(byte);
    if (packet.size() < 4 + size) throw InputError("an OSC bundle is cut short");
    append(messages, decode(packet.substr(4, size), depth + 1));
    packet.remove_prefix(4 + size);
  }
  return messages;
}

}  // namespace

bool has_osc() { return THRONG_OSC != 0; }

std::vector<Message> decode_packet(std::string_view packet) { return decode(packet, 0); }

void Message::need_arguments(size_t fewest, size_t most) const {
  if (arguments.size() < fewest || arguments.size() > most)
    throw InputError("{} has too {} arguments", address, arguments.size() < fewest ? "few" : "many");
}

const std::string& Message::text(size_t index) const {
  need_arguments(index + 1, arguments.size());
  const auto* found = std::get_if<std::string>(&arguments[index]);
  if (found == nullptr) throw InputError("argument {} of {} must be text", index + 1, address);
  return *found;
}

double Message::number(size_t index, double low, double high) const {
  need_arguments(index + 1, arguments.size());
  const double found = std::visit(
      [](const auto& given) {
        if constexpr (std::is_arithmetic_v<std::decay_t<decltype(given)>>) return static_cast<double>(given);
        return std::nan("");
      },
      arguments[index]);
  if (!(found >= low && found <= high))
    throw InputError("argument {} of {} must be a number from {} to {}", index + 1, address, low, high);
  return found;
}

int Message::whole(size_t index, int low, int high) const {
  const double found = number(index, low, high);
  if (found != std::floor(found)) throw InputError("argument {} of {} must be a whole number", index + 1, address);
  return static_cast<int>(found);
}

config::Node Message::value(size_t index, size_t count) const {
  need_arguments(index + count, arguments.size());
  std::vector<config::Node> items;
  for (size_t at = index; at < index + count; ++at)
    items.push_back(std::visit([](const auto& given) { return node_of(given); }, arguments[at]));
  return value_of(items);
}

}  // namespace throng::live
