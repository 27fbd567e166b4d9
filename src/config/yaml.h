#pragma once

#include "config/node.h"

namespace throng::config {

// Both refuse duplicate keys and second documents, and apply `<<` merges.
Node parse_yaml(const std::string& text, const std::string& file_name);
Node load_yaml(const Path& file);

// A value given on the command line. Every node in it has that option as its place.
Node parse_option_value(std::string_view text, const Place& option);

// On one line. It reads back as the same value, whatever its text holds.
std::string yaml_text(const Node& node);

}  // namespace throng::config
