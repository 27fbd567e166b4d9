#pragma once

#include <fmt/core.h>

#include "job/json.h"

namespace throng::cli {

using Json = nlohmann::ordered_json;

inline void print_json(const Json& value) { fmt::print("{}\n", job::json_text(value, 2)); }

}  // namespace throng::cli
