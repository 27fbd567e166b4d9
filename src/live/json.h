#pragma once

#include <nlohmann/json.hpp>

namespace throng::live {

using Json = nlohmann::json;

// A name from a scene need not be UTF-8.
inline std::string json_text(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace throng::live
