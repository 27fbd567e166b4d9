#include "live/browser.h"

#include "base/error.h"

namespace throng::test {
namespace {

std::string query(const std::string& selector) {
  return fmt::format("document.querySelector({})", Json(selector).dump());
}

}  // namespace

Browser::Browser(const std::string& address)
    : driver_(folder_, {"chromedriver", "--port=0"}),
      port_(std::stoi(driver_.printed_after("started successfully on port "))) {
  // Its sandbox needs rights that a container does not give, and it opens only the page under test.
  const Json arguments{"--headless=new",
                       "--no-sandbox",
                       "--disable-gpu",
                       "--disable-dev-shm-usage",
                       "--disable-background-networking",
                       "--disable-component-update",
                       "--no-proxy-server",
                       "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                       "--window-size=1400,900",
                       "--user-data-dir=" + (folder_ / "profile").string()};
  const Json wanted{{"goog:chromeOptions", {{"args", arguments}}}, {"goog:loggingPrefs", {{"browser", "SEVERE"}}}};
  session_ += "/" + call("POST", "", {{"capabilities", {{"alwaysMatch", wanted}}}}).at("sessionId").get<std::string>();
  call("POST", "/url", {{"url", address}});
}

Browser::~Browser() { http(port_, "DELETE", session_); }

Json Browser::call(const std::string& method, const std::string& path, const Json& body) const {
  const Reply reply = http(port_, method, session_ + path, body.dump());
  if (reply.status != 200)
    throw WorkError("chromedriver answered {} with {}: {}", body.dump(), reply.status, reply.body);
  return Json::parse(reply.body).at("value");
}

Json Browser::evaluate(const std::string& expression) const {
  return call("POST", "/execute/sync", {{"script", "return " + expression}, {"args", Json::array()}});
}

void Browser::wait_for(const std::string& expression) const {
  wait_until(expression, [&] { return evaluate(fmt::format("Boolean({})", expression)) == true; });
}

std::string Browser::text_of(const std::string& selector) const {
  wait_for(query(selector));
  return evaluate(query(selector) + ".textContent");
}

void Browser::wait_for_text(const std::string& selector, const std::string& part) const {
  wait_for(fmt::format("{}?.textContent.includes({})", query(selector), Json(part).dump()));
}

Json Browser::move_to(const std::string& selector, double across, double down) const {
  wait_for(query(selector));
  const Json box = evaluate(
      fmt::format("({0}.scrollIntoView({{block: 'nearest'}}), {0}.getBoundingClientRect().toJSON())", query(selector)));
  const auto along = [&](const char* start, const char* size, double share) {
    return std::lround(box.at(start).get<double>() + share * box.at(size).get<double>());
  };
  return {{"type", "pointerMove"}, {"x", along("x", "width", across)}, {"y", along("y", "height", down)}};
}

void Browser::press_along(const std::vector<Json>& moves) const {
  Json actions = moves;
  actions.insert(actions.begin() + 1, Json{{"type", "pointerDown"}, {"button", 0}});
  actions.push_back({{"type", "pointerUp"}, {"button", 0}});
  call("POST", "/actions", {{"actions", {{{"type", "pointer"}, {"id", "mouse"}, {"actions", actions}}}}});
}

void Browser::click(const std::string& selector, double across, double down) const {
  press_along(std::vector<Json>(1, move_to(selector, across, down)));
}

void Browser::drag(const std::string& selector, double from, double to) const {
  press_along({move_to(selector, from, 0.5), move_to(selector, (from + to) / 2, 0.5), move_to(selector, to, 0.5)});
}

void Browser::type(const std::string& text) const {
  Json actions = Json::array();
  for (const char letter : text)
    for (const char* stroke : {"keyDown", "keyUp"})
      actions.push_back({{"type", stroke}, {"value", letter == '\n' ? "\uE007" : std::string(1, letter)}});
  call("POST", "/actions", {{"actions", {{{"type", "key"}, {"id", "keys"}, {"actions", actions}}}}});
}

std::string Browser::errors() const {
  std::string all;
  for (const Json& entry : call("POST", "/se/log", {{"type", "browser"}}))
    all += entry.at("message").get<std::string>() + "\n";
  return all;
}

}  // namespace throng::test
