#pragma once

#include "live/buttons.h"
#include "live/json.h"
#include "live/tools.h"

namespace throng::live {

// All that can be done to a performance: its controls, buttons and tools.
class Desk {
 public:
  Desk(const Performance& performance, const config::Node& scene_file);

  // These throw InputError.
  Wish wish_for(const Set& set) const;
  const Button& button(int number) const;
  const Tool& tool(int index) const;

  // For the page.
  const Json& json() const { return json_; }

 private:
  // By the key with list items named by index, and by itself: the key in words.
  std::map<std::string, std::string> keys_;
  std::vector<Button> buttons_;
  std::vector<Tool> tools_;
  Json json_;
};

// As a control holds it.
Json value_in(const config::Setting& setting);

}  // namespace throng::live
