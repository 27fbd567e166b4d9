#include "config/parameter.h"

#include <algorithm>

#include "base/text.h"

namespace throng::config {

Scope Scope::inside(std::string_view name) const {
  return {key.empty() ? std::string(name) : fmt::format("{}.{}", key, name), settings, moves, only};
}

Setting* Scope::setting() const {
  if (settings == nullptr || (!only.empty() && key != only)) return nullptr;
  Setting& found = (*settings)[key];
  found.moves = moves;
  return &found;
}

void Scope::note(const std::string& text) const {
  if (Setting* found = setting()) found->text = text;
}

std::string Scope::in() const { return key.empty() ? "" : " in " + key; }

Parameter& Parameter::range(double low, double high) {
  lowest = low;
  highest = high;
  return *this;
}

Parameter& Parameter::unit(std::string symbol) {
  unit_text = std::move(symbol);
  return *this;
}

Parameter& Parameter::cueable() {
  is_cueable = true;
  return *this;
}

Parameter& Parameter::required() {
  is_required = true;
  return by_default("required");
}

Parameter& Parameter::moves(bool does) {
  does_move = does;
  return *this;
}

Parameter& Parameter::by_default(std::string words) {
  default_text = std::move(words);
  return *this;
}

std::string Parameter::range_text() const {
  if (!lowest || !highest) return unit_text;
  return fmt::format("{:.10g} to {:.10g}{}{}", *lowest, *highest, unit_text.empty() ? "" : " ", unit_text);
}

void Parameter::check_range(const Node& node, const Scope& scope) const {
  if (!lowest || !highest) return;
  const std::vector<double> values = numbers();
  // A limit such as 0.01 is not a float, so a field that holds it lies just to one side.
  const double low = std::min<double>(*lowest, static_cast<float>(*lowest));
  const double high = whole ? *highest : std::max<double>(*highest, static_cast<float>(*highest));
  for (size_t index = 0; index < values.size(); ++index)
    if (values[index] < low || values[index] > high)
      refuse(index < node.children.size() ? node.children[index] : node, scope, "from " + range_text());
}

void refuse(const Node& node, const Scope& scope, std::string_view wanted) {
  const bool comma = node.kind == Node::Kind::scalar && node.text.contains(',');
  node.place.fail(fmt::format("{} must be {}, not {}{}", scope.key.empty() ? "the file" : scope.key, wanted,
                              node.summary(), comma ? "; decimals take a point, and a list takes [brackets]" : ""));
}

size_t choose(const Node& node, const Scope& scope, const std::vector<std::string>& names) {
  if (node.kind != Node::Kind::scalar) refuse(node, scope, "one of " + join(names));
  const auto found = std::ranges::find(names, lowercase(node.text));
  if (found == names.end())
    node.place.fail(fmt::format("{} cannot be {}; {}", scope.key, node.summary(), suggest(node.text, names)));
  return static_cast<size_t>(found - names.begin());
}

}  // namespace throng::config
