#pragma once

#include <nlohmann/json.hpp>

namespace throng::job {

// On one line, unless an indent is given. A name from a scene need not be UTF-8.
template <typename Json>
std::string json_text(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace throng::job
