#pragma once

#include "live/running.h"

namespace throng::test {

// Headless Chromium, driven as a person would drive it. Elements are named by CSS selectors, and are waited for.
class Browser {
 public:
  explicit Browser(const std::string& address);
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  // The value of a JavaScript expression; and a wait until that is true.
  Json evaluate(const std::string& expression) const;
  void wait_for(const std::string& expression) const;
  std::string text_of(const std::string& selector) const;
  void wait_for_text(const std::string& selector, const std::string& part) const;

  // At shares of the element's width and height.
  void click(const std::string& selector, double across = 0.5, double down = 0.5) const;
  void drag(const std::string& selector, double from, double to) const;
  void type(const std::string& text) const;
  // What has gone wrong in the page's scripts.
  std::string errors() const;

 private:
  Json call(const std::string& method, const std::string& path, const Json& body = Json::object()) const;
  Json move_to(const std::string& selector, double across, double down) const;
  void press_along(const std::vector<Json>& moves) const;

  Folder folder_;
  Service driver_;
  int port_;
  std::string session_ = "/session";
};

}  // namespace throng::test
