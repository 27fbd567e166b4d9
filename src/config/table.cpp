#include "config/table.h"

namespace throng::config {
namespace {

void require_map(const Node& node, const Scope& scope) {
  if (node.kind != Node::Kind::map && node.kind != Node::Kind::empty) refuse(node, scope, "a map of keys and values");
}

void read_parameter(const Parameter& parameter, const Node& map, const Scope& scope) {
  Scope inner = scope.inside(parameter.name);
  inner.moves = parameter.does_move.value_or(scope.moves);
  if (const Node* given = map.find(parameter.name)) {
    parameter.read(*given, inner);
    parameter.check_range(*given, inner);
  } else if (parameter.is_required) {
    throw MissingKey(map, scope, parameter.name, parameter.help);
  } else if (parameter.always_read) {
    parameter.read(Node::map(map.place), inner);
  }
  Setting* setting = inner.setting();
  if (setting == nullptr) return;
  if (parameter.text) setting->text = parameter.text();
  if (parameter.numbers) setting->numbers = parameter.numbers();
  setting->whole = parameter.whole;
  setting->cueable = parameter.is_cueable;
  if (parameter.is_cueable)
    setting->legend = std::make_shared<Legend>(Legend{parameter.help, parameter.type, parameter.unit_text,
                                                      parameter.lowest, parameter.highest, parameter.choices});
}

}  // namespace

Parameter& Table::declare(std::string name, std::string help) {
  Parameter& parameter = parameters_.emplace_back();
  parameter.name = std::move(name);
  parameter.help = std::move(help);
  return parameter;
}

Parameter& Table::color(std::string name, Rgb& field, std::string help) {
  Parameter& parameter = declare(std::move(name), std::move(help));
  bind_color(parameter, field);
  return parameter;
}

Parameter& Table::color(std::string name, std::optional<Rgb>& field, std::string help) {
  const auto value = std::make_shared<Rgb>(1);
  return if_given(color(std::move(name), *value, std::move(help)), value, field);
}

Parameter& Table::colors(std::string name, std::vector<Rgb>& field, std::string help) {
  Parameter& parameter = declare(std::move(name), std::move(help));
  parameter.type = "list of colors";
  parameter.text = [&field] {
    std::string text;
    for (const Rgb color : field) text += fmt::format("[{}, {}, {}]", color.r, color.g, color.b);
    return text;
  };
  parameter.read = [&field](const Node& node, const Scope& scope) {
    if (node.kind != Node::Kind::list) refuse(node, scope, "a list of colors");
    field.resize(node.children.size());
    for (size_t index = 0; index < field.size(); ++index) {
      Parameter item;
      bind_color(item, field[index]);
      item.read(node.children[index], scope);
      item.check_range(node.children[index], scope);
    }
  };
  return parameter;
}

Parameter& Table::position(std::string name, Vec3& field, std::string help) {
  return add(std::move(name), field, std::move(help)).range(-1e5, 1e5).unit("m");
}

void Table::version() {
  Parameter& parameter = add("version", version_, "Version of the file's format");
  parameter.read = [](const Node& node, const Scope& scope) {
    if (parse_integer(node.text) != 1) refuse(node, scope, "1, the only format that this release of throng reads");
  };
}

void Table::check(std::string blamed_key, std::function<std::string()> rule) {
  rules_.emplace_back(std::move(blamed_key), std::move(rule));
}

void Table::refuse_unknown_keys(const Node& node, const Scope& scope) const {
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters_) names.push_back(parameter.name);
  for (const Node& child : node.children) {
    if (std::find(names.begin(), names.end(), child.key) != names.end()) continue;
    std::string advice = suggest(child.key, names);
    // In {braces}, both of these slips turn a value into a key.
    if (child.kind == Node::Kind::empty && parse_number(child.key)) advice = "decimals take a point, not a comma";
    if (child.key.find(':') != std::string::npos) advice = "a colon needs a space after it";
    child.key_place.fail(fmt::format("unknown key '{}'{}; {}", child.key, scope.in(), advice));
  }
}

void Table::read(const Node& node, const Scope& scope) const {
  require_map(node, scope);
  // A newer file's unknown keys would hide the real cause.
  if (const Node* stated = node.find("version");
      stated != nullptr && !parameters_.empty() && parameters_[0].name == "version")
    parameters_[0].read(*stated, scope.inside("version"));
  refuse_unknown_keys(node, scope);
  if (either_) {
    const auto& [key, other] = *either_;
    if (node.find(key) == nullptr && node.find(other) == nullptr)
      throw MissingKey(node, scope, key, fmt::format("give it, or '{}'", other));
    if (node.find(key) != nullptr && node.find(other) != nullptr)
      node.place.fail(fmt::format("give '{}' or '{}'{}, not both", key, other, scope.in()));
  }
  if (place_ != nullptr) *place_ = node.place;
  for (const Parameter& parameter : parameters_) read_parameter(parameter, node, scope);
  for (const auto& [key, rule] : rules_) {
    const std::string fault = rule();
    if (fault.empty()) continue;
    const Node* blamed = node.find(key);
    (blamed != nullptr ? blamed->place : node.place).fail(fmt::format("{} {}", scope.inside(key).key, fault));
  }
}

size_t choose_kind(const Node& node, const Scope& scope, const std::vector<std::string>& names,
                   const std::string& usual) {
  require_map(node, scope);
  if (const Node* type = node.find("type")) return choose(*type, scope.inside("type"), names);
  if (usual.empty()) throw MissingKey(node, scope, "type", "the choices are " + join(names));
  return choose(Node::scalar(usual, node.place), scope, names);
}

void read_entries(const Node& node, const Scope& scope, const std::function<void(const Node&)>& read) {
  require_map(node, scope);
  for (const Node& entry : node.children) {
    // Names appear in dotted keys and in file names.
    if (entry.key.empty() || entry.key.find_first_of("./") != std::string::npos)
      entry.key_place.fail(
          fmt::format("the name '{}'{} must not be empty, or hold a dot or a slash", entry.key, scope.in()));
    try {
      read(entry);
    } catch (const MissingKey&) {
      if (!entry.implied) throw;
      std::vector<std::string> written;
      for (const Node& other : node.children)
        if (!other.implied) written.push_back(other.key);
      entry.key_place.fail(fmt::format("there is no '{}'{}; {}", entry.key, scope.in(), suggest(entry.key, written)));
    }
  }
}

}  // namespace throng::config
