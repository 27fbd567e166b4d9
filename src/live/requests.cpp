#include "live/requests.h"

#include "live/json.h"

namespace throng::live {
namespace {

double number(const Json& value, std::string_view what, double low, double high) {
  if (!value.is_number() || value < low || value > high)
    throw InputError("{} must be a number from {} to {}", what, low, high);
  return value;
}

Vec2 pair(const Json& value, std::string_view what, double low, double high) {
  return {number(value.at(0), what, low, high), number(value.at(1), what, low, high)};
}

config::Node scalar_of(const Json& value) {
  if (value.is_structured()) throw InputError("a value must be text, a number or a list of numbers");
  return node_of(value.is_string() ? value.get<std::string>() : value.dump());
}

Set set_of(const Json& request) {
  const Json& value = request.at("value");
  if (!value.is_array()) return {request.at("key"), scalar_of(value)};
  std::vector<config::Node> items;
  for (const Json& item : value) items.push_back(scalar_of(item));
  return {request.at("key"), value_of(items)};
}

Look look_of(const Json& request) {
  Look look{request.value("screen", ""), {}, request.value("debug", false)};
  if (const auto orbit = request.find("orbit"); orbit != request.end() && !orbit->is_null())
    look.orbit = {pair(orbit->at("turn"), "turn", -1e6, 1e6),
                  static_cast<float>(number(orbit->at("distance"), "distance", 0.01, 100)),
                  pair(orbit->at("pan"), "pan", -100, 100)};
  return look;
}

}  // namespace

Command parse_request(const std::string& body) try {
  const Json request = Json::parse(body);
  const std::string action = request.at("do");
  const auto whole = [&](const char* key, double low, double high) {
    return static_cast<int64_t>(number(request.at(key), key, low, high));
  };
  if (action == "play" || action == "pause") return Play{action == "play"};
  if (action == "step") return Step{static_cast<int>(whole("count", -1e4, 1e4))};
  if (action == "seek") return Seek{number(request.at("time"), "time", 0, 1e6)};
  if (action == "restart") return Restart{whole("seed", 0, 0x1p53)};
  if (action == "load") return Load{request.at("take")};
  if (action == "keep") return Keep{request.value("up_to_here", false)};
  if (action == "look") return look_of(request);
  if (action == "set") return set_of(request);
  if (action == "press") return Press{static_cast<int>(whole("button", 1, 1e6))};
  if (action == "click") return Click{static_cast<int>(whole("tool", 0, 1e6)), pair(request.at("at"), "at", 0, 1)};
  throw InputError("there is no request '{}'", action);
} catch (const Json::exception& error) {
  throw InputError("bad request: {}", error.what());
}

}  // namespace throng::live
