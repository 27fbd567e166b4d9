#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace throng::cli {

using Json = nlohmann::ordered_json;

inline void print_json(const Json& value) {
  fmt::print("{}\n", value.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace throng::cli
