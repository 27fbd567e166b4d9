#include "live/desk.h"

namespace throng::live {
namespace {

// The names on the way to a setting, with an item of a list called by its type rather than its bare index.
std::vector<std::string> path_of(const std::string& key, const std::string& worded, const config::Settings& settings) {
  std::vector<std::string> path;
  std::string above;
  const std::vector<std::string_view> names = split(worded, '.');
  for (const std::string_view name : split(key, '.')) {
    above += fmt::format("{}.", name);
    const auto type = settings.find(above + "type");
    const bool bare = names.at(path.size()) == name && parse_integer(name) && path.size() > 1 && type != settings.end();
    path.push_back(bare ? fmt::format("{} {}", type->second.text, name) : std::string(names.at(path.size())));
  }
  return path;
}

Json control_for(const std::string& key, const config::Setting& setting) {
  const config::Legend& legend = *setting.legend;
  Json control{{"key", key},
               {"type", legend.type},
               {"help", legend.help},
               {"unit", legend.unit},
               {"whole", setting.whole},
               {"choices", legend.choices},
               {"moves", setting.moves},
               {"value", value_in(setting)}};
  if (legend.lowest && legend.highest) control["range"] = {*legend.lowest, *legend.highest};
  return control;
}

}  // namespace

Desk::Desk(const Performance& performance, const config::Node& scene_file)
    : buttons_(buttons_for(performance, scene_file)), tools_(tools_for(performance)) {
  for (const char* list : {"controls", "buttons", "tools", "screens", "populations"}) json_[list] = Json::array();
  const job::Scene& scene = performance.take().scene();
  const config::Timeline& timeline = performance.take().timeline();
  for (const auto& [key, setting] : timeline.settings()) {
    if (!setting.cueable || (key.starts_with("audience.") && !scene.world.room)) continue;
    const std::string worded = config::worded_key(timeline.base(), key);
    keys_[key] = keys_[worded] = worded;
    // One that is left out has no value for a slider to start from.
    if (setting.text.empty()) continue;
    json_["controls"].emplace_back(control_for(worded, setting))["path"] = path_of(key, worded, timeline.settings());
  }
  for (const Button& button : buttons_) json_["buttons"].push_back(button.label);
  for (const Tool& tool : tools_)
    json_["tools"].push_back({{"label", tool.label}, {"help", tool.help}, {"drags", tool.drags}});
  for (const layout::Screen& screen : scene.layout->build(1).screens) json_["screens"].push_back(screen.name);
  for (const auto& population : scene.world.populations) json_["populations"].push_back(population.name);
  json_["seed"] = scene.world.seed;
  json_["duration"] = scene.duration;
}

// Checked before the scene's reader sees it, which would look for a file if the key were one for a file.
Wish Desk::wish_for(const Set& set) const {
  const auto found = keys_.find(set.key);
  if (found == keys_.end()) throw InputError("'{}' is not a parameter that a cue may change", set.key);
  return Wish::set(found->second, set.value, set.over);
}

const Button& Desk::button(int number) const {
  if (number < 1 || static_cast<size_t>(number) > buttons_.size())
    throw InputError("there is no button {}; the scene has {}", number, buttons_.size());
  return buttons_[number - 1];
}

const Tool& Desk::tool(int index) const {
  if (index < 0 || static_cast<size_t>(index) >= tools_.size()) throw InputError("the scene has no such tool");
  return tools_[index];
}

Json value_in(const config::Setting& setting) {
  return setting.numbers.empty() ? Json(setting.text) : Json(setting.numbers);
}

}  // namespace throng::live
