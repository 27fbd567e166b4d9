#pragma once

#include <string>
#include <variant>
#include <vector>

#include "config/node.h"

namespace throng::live {

// An OSC message. Its getters throw InputError.
struct Message {
  using Argument = std::variant<int64_t, float, double, bool, std::string>;

  std::string address;
  std::vector<Argument> arguments;

  const std::string& text(size_t index) const;
  double number(size_t index, double low, double high) const;
  // Many senders have only floats, so it may be one.
  int whole(size_t index, int low, int high) const;
  // So many of them, as a YAML value.
  config::Node value(size_t index, size_t count) const;
  void need_arguments(size_t fewest, size_t most) const;
};

// Whether this build can read it.
bool has_osc();

// A message, or all those of a bundle, whose time tag is passed over. Throws InputError.
std::vector<Message> decode_packet(std::string_view packet);

}  // namespace throng::live
