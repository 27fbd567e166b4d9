#include "config/table.h"

#include "base/lists.h"
#include "config/faults.h"

namespace throng::config {
namespace {

[[noreturn]] void refuse_missing(const Node& map, const Scope& scope, std::string_view key, std::string_view advice) {
  throw MissingKey("{}: '{}' is missing{}; {}", map.place.text(), key, scope.in(), advice);
}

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
    refuse_missing(map, scope, parameter.name, parameter.help);
  } else if (parameter.always_read) {
    parameter.read(Node::map(map.place), inner);
  }
  Setting* setting = parameter.is_directive ? nullptr : inner.setting();
  if (setting == nullptr) return;
  if (parameter.text) setting->text = parameter.text();
  if (parameter.numbers) setting->numbers = parameter.numbers();
  setting->whole = parameter.whole;
  setting->cueable = parameter.is_cueable;
  if (parameter.is_cueable)
    setting->legend = std::make_shared<Legend>(Legend{parameter.help, parameter.type, parameter.unit_text,
                                                      parameter.lowest, parameter.highest, parameter.choices});
}

void read_entry(const Node& map, const Node& entry, const Scope& scope, const std::function<void(const Node&)>& read) {
  // Names appear in dotted keys and in file names.
  if (entry.key.empty() || entry.key.find_first_of("./") != std::string::npos)
    entry.key_place.fail(
        fmt::format("the name '{}'{} must not be empty, or hold a dot or a slash", entry.key, scope.in()));
  try {
    read(entry);
  } catch (const MissingKey&) {
    if (!entry.implied) throw;
    std::vector<std::string> written;
    for (const Node& other : map.children)
      if (!other.implied) written.push_back(other.key);
    entry.key_place.fail(fmt::format("there is no '{}'{}; {}", entry.key, scope.in(), suggest(entry.key, written)));
  }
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
  parameter.form = Form::colors;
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
  parameter.is_directive = true;
  parameter.read = [](const Node& node, const Scope& scope) {
    if (parse_integer(node.text) != 1) refuse(node, scope, "1, the only format that this release of throng reads");
  };
}

void Table::extends() {
  add("extends", extends_, "A file of the same kind, or the name of a shipped one, that this one builds on");
  Parameter& without = declare("without", "Dotted keys of that file to leave out");
  without.form = Form::texts;
  without.type = "list of text";
  for (Parameter* parameter : {&*(parameters_.end() - 2), &without}) {
    parameter->is_directive = true;
    parameter->read = [](const Node& node, const Scope& scope) {
      node.place.fail(
          fmt::format("{} cannot be given here: 'extends', and 'without' beside it, go in a file", scope.key));
    };
  }
}

void Table::check(std::string blamed_key, std::function<std::string()> rule) {
  rules_.emplace_back(std::move(blamed_key), std::move(rule));
}

void Table::check_key(const Node& entry, const Scope& scope) const {
  if (std::ranges::contains(parameters_, entry.key, &Parameter::name)) return;
  std::string advice = suggest(entry.key, mapped(parameters_, &Parameter::name));
  // In {braces}, both of these slips turn a value into a key.
  if (entry.kind == Node::Kind::empty && parse_number(entry.key)) advice = "decimals take a point, not a comma";
  if (entry.key.contains(':')) advice = "a colon needs a space after it";
  entry.key_place.fail(fmt::format("unknown key '{}'{}; {}", entry.key, scope.in(), advice));
}

void Table::check_either(const Node& node, const Scope& scope) const {
  if (!either_) return;
  const auto& [key, other] = *either_;
  if (node.find(key) == nullptr && node.find(other) == nullptr)
    refuse_missing(node, scope, key, fmt::format("give it, or '{}'", other));
  if (node.find(key) != nullptr && node.find(other) != nullptr)
    node.place.fail(fmt::format("give '{}' or '{}'{}, not both", key, other, scope.in()));
}

void Table::read(const Node& node, const Scope& scope) const {
  require_map(node, scope);
  // A newer file's unknown keys would hide the real cause.
  if (const Node* stated = node.find("version");
      stated != nullptr && !parameters_.empty() && parameters_[0].name == "version")
    parameters_[0].read(*stated, scope.inside("version"));
  Faults faults;
  bool all_known = true;
  for (const Node& entry : node.children) all_known &= faults.attempt([&] { check_key(entry, scope); });
  if (all_known) faults.attempt([&] { check_either(node, scope); });
  if (place_ != nullptr) *place_ = node.place;
  // A key that is misspelt is not missing as well.
  for (const Parameter& parameter : parameters_)
    if (all_known || node.find(parameter.name) != nullptr)
      faults.attempt([&] { read_parameter(parameter, node, scope); });
  faults.raise();
  // A rule may rely on those before it.
  for (const auto& [key, rule] : rules_) {
    const std::string fault = rule();
    if (fault.empty()) continue;
    const Node* blamed = node.find(key);
    (blamed != nullptr ? blamed->place : node.place).fail(fmt::format("{} {}", scope.inside(key).key, fault));
  }
}

size_t choose_kind(const Node& node, const Scope& scope, std::span<const Branch> kinds) {
  require_map(node, scope);
  std::vector<std::string> names;
  std::optional<size_t> usual;
  std::optional<size_t> signed_for;
  for (const Branch& kind : kinds) {
    if (kind.usual) usual = names.size();
    for (const std::string& sign : kind.signs)
      if (node.find(sign) != nullptr) signed_for = names.size();
    names.emplace_back(kind.kind);
  }
  if (const Node* type = node.find("type")) return choose(*type, scope.inside("type"), names);
  if (signed_for) return *signed_for;
  if (!usual) refuse_missing(node, scope, "type", "the choices are " + join(names));
  return *usual;
}

void read_items(const Node& node, const Scope& scope, const std::function<void(const Node&, const Scope&)>& read) {
  if (node.kind != Node::Kind::list && node.kind != Node::Kind::empty) refuse(node, scope, "a list");
  if (!node.children.empty()) scope.note(node.summary());
  Faults faults;
  for (size_t index = 0; index < node.children.size(); ++index)
    faults.attempt([&] { read(node.children[index], scope.inside(std::to_string(index))); });
  faults.raise();
}

void read_entries(const Node& node, const Scope& scope, const std::function<void(const Node&)>& read) {
  require_map(node, scope);
  Faults faults;
  for (const Node& entry : node.children) faults.attempt([&] { read_entry(node, entry, scope, read); });
  faults.raise();
}

}  // namespace throng::config
