#include "job/author/schema.h"

#include <nlohmann/json.hpp>

#include "config/manual.h"

namespace throng::job {
namespace {

using Json = nlohmann::ordered_json;
using config::Form;
using config::Parameter;

Json any_of(const std::vector<Json>& choices) { return choices.size() == 1 ? choices[0] : Json{{"anyOf", choices}}; }
Json of_type(const Json& type) { return {{"type", type}}; }
Json matching(const std::string& pattern) { return {{"type", "string"}, {"pattern", fmt::format("^({})$", pattern)}}; }
Json list_of(const Json& item) { return {{"type", "array"}, {"items", item}}; }

Json list_of(const Json& item, size_t length) {
  Json list = list_of(item);
  list["minItems"] = list["maxItems"] = length;
  return list;
}

// The list is for an editor to offer, and the pattern lets any letter case pass.
Json word_among(const std::vector<std::string>& words) {
  std::string pattern;
  for (const char letter : join(words, "|")) {
    const bool cased = letter >= 'a' && letter <= 'z';
    if (cased)
      pattern += fmt::format("[{}{}]", letter, static_cast<char>(letter - 'a' + 'A'));
    else
      pattern += letter == '+' || letter == '.' ? fmt::format("[{}]", letter) : std::string(1, letter);
  }
  return any_of({{{"enum", words}}, matching(pattern)});
}

// To an editor, 20_000 is text.
Json number(const Parameter& parameter) {
  Json plain = of_type(parameter.whole ? "integer" : "number");
  if (parameter.lowest && parameter.highest)
    plain.update({{"minimum", *parameter.lowest}, {"maximum", *parameter.highest}});
  return any_of({plain, matching("[-+]?[0-9._]+([eE][-+]?[0-9]+)?")});
}

Json color(const Parameter& parameter) { return any_of({matching("#[0-9a-fA-F]{6}"), list_of(number(parameter), 3)}); }

class Writer {
 public:
  Json value(const Parameter& parameter) {
    const Json text = of_type({"string", "number", "boolean"});
    switch (parameter.form) {
      case Form::number:
        return number(parameter);
      case Form::numbers:
        return list_of(number(parameter), parameter.numbers().size());
      case Form::pairs:
        return list_of(list_of(number(parameter), 2));
      case Form::flag:
        return any_of({of_type("boolean"), word_among({"true", "false", "yes", "no", "on", "off"})});
      case Form::choice:
        return word_among(parameter.choices);
      case Form::color:
        return color(parameter);
      case Form::colors:
        return list_of(color(parameter));
      case Form::texts:
        return any_of({list_of(text), text});
      case Form::rate:
        return any_of({of_type("number"), matching("[0-9._]+(/[0-9_]+)?")});
      case Form::text:
      case Form::file:
        return of_type({"string", "number", "boolean"});
      case Form::map:
        return parameter.may_be_named ? any_of({of_type("string"), map(parameter)}) : map(parameter);
      case Form::list:
        return {{"type", {"array", "null"}}, {"items", map(parameter)}};
      case Form::names:
        return {{"type", {"object", "null"}}, {"additionalProperties", map(parameter)}};
      case Form::any:
        break;
    }
    return Json::object();
  }

  Json definitions = Json::object();

 private:
  Json map(const Parameter& parameter) {
    std::vector<Json> kinds;
    parameter.visit([&](const config::Branch& branch, const config::Table& table) {
      Json keys = Json::object();
      if (!branch.kind.empty()) (keys["type"] = word_among({std::string(branch.kind)}))["description"] = branch.help;
      for (const Parameter& inner : table.parameters())
        (keys[inner.name] = value(inner))["description"] = config::about(inner);
      kinds.push_back(shared({{"type", {"object", "null"}}, {"properties", keys}, {"additionalProperties", false}}));
    });
    return any_of(kinds);
  }

  // Bodies and materials recur under many keys. In draft 7, nothing counts beside a $ref.
  Json shared(const Json& table) {
    const auto [entry, fresh] = names_.emplace(table.dump(), std::to_string(names_.size()));
    if (fresh) definitions[entry->second] = table;
    return {{"allOf", Json::array({{{"$ref", "#/definitions/" + entry->second}}})}};
  }

  std::map<std::string, std::string> names_;
};

}  // namespace

std::string json_schema(FileKind kind) {
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"title", fmt::format("A throng {}", file_kind_names()[static_cast<size_t>(kind)])}};
  Writer writer;
  with_format(kind, [&](const Parameter& format) { schema.update(writer.value(format)); });
  schema["definitions"] = writer.definitions;
  return schema.dump();
}

}  // namespace throng::job
