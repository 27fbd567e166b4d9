#include "config/values.h"

#include <fmt/ranges.h>

#include <charconv>

#include "base/text.h"

namespace throng::config {
namespace {

template <typename Number>
Number read_number(const Node& node, const Scope& scope) {
  if constexpr (std::is_integral_v<Number>) {
    const std::optional<int64_t> value = parse_integer(node.text);
    if (!value) refuse(node, scope, "a whole number");
    // The range check then refuses what did not fit.
    return static_cast<Number>(
        std::clamp<int64_t>(*value, std::numeric_limits<Number>::min(), std::numeric_limits<Number>::max()));
  } else {
    const std::optional<double> value = parse_number(node.text);
    if (!value || std::abs(*value) > std::numeric_limits<float>::max()) refuse(node, scope, "a number");
    return static_cast<Number>(*value);
  }
}

void show_as(Parameter& parameter, std::function<std::string()> text) {
  parameter.default_text = text();
  parameter.text = std::move(text);
}

// As flow-style YAML.
std::string written(const Node& node) {
  if (node.kind == Node::Kind::scalar || node.children.empty()) return node.text;
  std::vector<std::string> items;
  items.reserve(node.children.size());
  for (const Node& child : node.children)
    items.push_back(fmt::format("{}{}{}", child.key, child.key.empty() ? "" : ": ", written(child)));
  return node.kind == Node::Kind::list ? fmt::format("[{}]", join(items)) : fmt::format("{{{}}}", join(items));
}

template <typename Number>
void bind_number(Parameter& parameter, Number& field) {
  parameter.whole = std::is_integral_v<Number>;
  parameter.form = Form::number;
  parameter.type = parameter.whole ? "integer" : "number";
  show_as(parameter, [&field] { return fmt::format("{}", field); });
  parameter.read = [&field](const Node& node, const Scope& scope) { field = read_number<Number>(node, scope); };
  parameter.numbers = [&field] { return std::vector{static_cast<double>(field)}; };
}

template <typename Vector>
void bind_vector(Parameter& parameter, Vector& field) {
  using Number = Vector::value_type;
  constexpr int length = Vector::length();
  parameter.whole = std::is_integral_v<Number>;
  parameter.form = Form::numbers;
  parameter.type = fmt::format("{} {}", length, parameter.whole ? "integers" : "numbers");
  show_as(parameter, [&field] { return fmt::format("[{}]", fmt::join(&field[0], &field[0] + length, ", ")); });
  parameter.read = [&field, type = parameter.type](const Node& node, const Scope& scope) {
    if (node.kind != Node::Kind::list || node.children.size() != length) refuse(node, scope, "a list of " + type);
    for (int axis = 0; axis < length; ++axis) field[axis] = read_number<Number>(node.children[axis], scope);
  };
  parameter.numbers = [&field] { return std::vector<double>(&field[0], &field[0] + length); };
}

const std::string& scalar_text(const Node& node, const Scope& scope, std::string_view wanted) {
  if (node.kind != Node::Kind::scalar) refuse(node, scope, wanted);
  return node.text;
}

Rgb read_hex(const Node& node, const Scope& scope) {
  if (node.kind == Node::Kind::empty)
    node.place.fail(
        fmt::format("{} is empty; a color such as \"#ff8800\" needs its quotes, or it is a comment", scope.key));
  uint32_t hex = 0;
  const char* end = node.text.data() + node.text.size();
  if (node.text.size() != 7 || node.text[0] != '#' || std::from_chars(node.text.data() + 1, end, hex, 16).ptr != end)
    refuse(node, scope, "a color: \"#rrggbb\", or a list of three linear values");
  return hex_color(hex);
}

}  // namespace

void bind_value(Parameter& parameter, float& field) { bind_number(parameter, field); }
void bind_value(Parameter& parameter, double& field) { bind_number(parameter, field); }
void bind_value(Parameter& parameter, int& field) { bind_number(parameter, field); }
void bind_value(Parameter& parameter, int64_t& field) { bind_number(parameter, field); }
void bind_value(Parameter& parameter, Int2& field) { bind_vector(parameter, field); }
void bind_value(Parameter& parameter, Vec2& field) { bind_vector(parameter, field); }
void bind_value(Parameter& parameter, Vec3& field) { bind_vector(parameter, field); }
void bind_value(Parameter& parameter, glm::dvec2& field) { bind_vector(parameter, field); }
void bind_value(Parameter& parameter, glm::dvec3& field) { bind_vector(parameter, field); }

void bind_value(Parameter& parameter, std::vector<std::string>& field) {
  parameter.form = Form::texts;
  parameter.type = "list of text";
  parameter.text = [&field] { return join(field); };
  parameter.read = [&field](const Node& node, const Scope& scope) {
    if (node.kind == Node::Kind::map || node.kind == Node::Kind::empty) refuse(node, scope, "a list");
    field.clear();
    if (node.kind == Node::Kind::scalar) field.push_back(node.text);
    for (const Node& item : node.children) field.push_back(scalar_text(item, scope, "a list of text"));
  };
}

void bind_value(Parameter& parameter, std::vector<Vec2>& field) {
  parameter.form = Form::pairs;
  parameter.type = "list of pairs";
  parameter.numbers = [&field] {
    std::vector<double> all;
    for (const Vec2 pair : field) all.insert(all.end(), {pair.x, pair.y});
    return all;
  };
  parameter.text = [numbers = parameter.numbers] { return fmt::format("{}", fmt::join(numbers(), ", ")); };
  parameter.read = [&field, &parameter](const Node& node, const Scope& scope) {
    if (node.kind != Node::Kind::list) refuse(node, scope, "a list of pairs, such as [[0, 1], [1, 0.5]]");
    field.resize(node.children.size());
    for (size_t index = 0; index < field.size(); ++index) {
      Parameter pair = parameter;
      bind_vector(pair, field[index]);
      pair.read(node.children[index], scope);
      pair.check_range(node.children[index], scope);
    }
  };
}

void bind_value(Parameter& parameter, bool& field) {
  parameter.form = Form::flag;
  parameter.type = "true or false";
  show_as(parameter, [&field] { return field ? "true" : "false"; });
  parameter.read = [&field](const Node& node, const Scope& scope) {
    const std::string word = lowercase(node.text);
    field = word == "true" || word == "yes" || word == "on";
    if (!field && word != "false" && word != "no" && word != "off") refuse(node, scope, "true or false");
  };
}

void bind_value(Parameter& parameter, std::string& field) {
  parameter.form = Form::text;
  parameter.type = "text";
  show_as(parameter, [&field] { return field; });
  parameter.read = [&field](const Node& node, const Scope& scope) { field = scalar_text(node, scope, "text"); };
}

void bind_value(Parameter& parameter, Rate& field) {
  parameter.form = Form::rate;
  parameter.type = "rate";
  show_as(parameter, [&field] { return field.text(); });
  parameter.read = [&field](const Node& node, const Scope& scope) {
    const std::optional<Rate> rate = Rate::parse(node.text);
    if (!rate) refuse(node, scope, "a rate from 0.01 to 1000, such as 25, 29.97 or 30000/1001");
    field = *rate;
  };
}

void bind_value(Parameter& parameter, Path& field) {
  parameter.form = Form::file;
  parameter.type = "file";
  parameter.read = [&field](const Node& node, const Scope& scope) {
    field = node.place.folder() / scalar_text(node, scope, "the path of a file");
    std::error_code error;
    if (!std::filesystem::is_regular_file(field, error))
      node.place.fail(fmt::format("{}: there is no file '{}'", scope.key, field.string()));
    if (Setting* setting = scope.setting()) setting->file = field;
  };
}

void bind_value(Parameter& parameter, Node& field) {
  parameter.type = "any";
  parameter.text = [&field] { return written(field); };
  parameter.read = [&field](const Node& node, const Scope& /*scope*/) { field = node; };
}

void bind_color(Parameter& parameter, Rgb& field) {
  bind_vector(parameter, field);
  parameter.form = Form::color;
  parameter.type = "color";
  parameter.default_text = fmt::format("[{:.3g}, {:.3g}, {:.3g}]", field.r, field.g, field.b);
  parameter.range(0, 1);
  parameter.read = [&field, read_list = parameter.read](const Node& node, const Scope& scope) {
    if (node.kind == Node::Kind::list) return read_list(node, scope);
    field = read_hex(node, scope);
  };
}

}  // namespace throng::config
