#include "config/yaml.h"

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include "base/text.h"

namespace throng::config {
namespace {

// An alias may contain itself, or multiply a file a billionfold.
constexpr int deepest_nesting = 64;
constexpr size_t most_values = 2'000'000;
constexpr size_t most_megabytes = 64;

class Converter {
 public:
  explicit Converter(Place origin) : origin_(std::move(origin)) {}

  Node parse(const std::string& text) {
    try {
      std::vector<YAML::Node> documents = YAML::LoadAll(text);
      while (!documents.empty() && documents.back().IsNull()) documents.pop_back();
      if (documents.size() > 1)
        place(documents[1].Mark()).fail("a second YAML document starts here; a file holds one, so remove the '---'");
      return convert(documents.empty() ? YAML::Node() : documents[0], origin_, 0);
    } catch (const YAML::DeepRecursion& error) {
      place(error.mark).fail("values are nested too deeply");
    } catch (const YAML::Exception& error) {
      const std::vector<std::string_view> lines = split(text, '\n');
      const auto line = static_cast<size_t>(error.mark.line);
      const bool tab = line < lines.size() && lines[line].find('\t') != std::string_view::npos;
      place(error.mark).fail(fmt::format("bad YAML: {}{}", error.msg, tab ? "; indent with spaces, not tabs" : ""));
    }
  }

 private:
  Place place(const YAML::Mark& mark) const {
    return origin_.line == 0 || mark.is_null() ? origin_ : Place{origin_.source, mark.line + 1, mark.column + 1};
  }

  // yaml-cpp marks an empty value at the next token, so it takes its owner's place.
  Node convert(const YAML::Node& yaml, const Place& owner, int depth) {
    Node node;
    node.place = yaml.IsNull() ? owner : place(yaml.Mark());
    if (depth > deepest_nesting) node.place.fail("values are nested too deeply; does an alias contain itself?");
    if (++values_ > most_values) node.place.fail(fmt::format("the file expands to over {} values", most_values));
    if (yaml.IsScalar()) return Node::scalar(yaml.Scalar(), node.place);
    if (yaml.IsMap()) fill_map(node, yaml, depth);
    if (yaml.IsSequence()) {
      node.kind = Node::Kind::list;
      for (const YAML::Node& item : yaml) node.children.push_back(convert(item, node.place, depth + 1));
    }
    return node;
  }

  void fill_map(Node& map, const YAML::Node& yaml, int depth) {
    map.kind = Node::Kind::map;
    for (const auto& pair : yaml) {
      const Place at = place(pair.first.Mark());
      if (!pair.first.IsScalar()) at.fail("a key must be a plain name");
      const std::string name = pair.first.Scalar();
      if (const Node* first = map.find(name))
        at.fail(fmt::format("duplicate key '{}'; it is first given at {}", name, first->key_place.text()));
      map.put(name, convert(pair.second, at, depth + 1), at);
    }
    if (const Node* found = map.find("<<")) merge(map, Node(*found));
  }

  // The map's own keys win, then those of the earlier sources.
  static void merge(Node& map, const Node& sources) {
    std::erase_if(map.children, [](const Node& child) { return child.key == "<<"; });
    for (const Node& source : sources.kind == Node::Kind::list ? sources.children : std::vector{sources}) {
      if (source.kind != Node::Kind::map) sources.key_place.fail("'<<' takes a map or a list of maps");
      for (const Node& child : source.children)
        if (map.find(child.key) == nullptr) map.children.push_back(child);
    }
  }

  Place origin_;
  size_t values_ = 0;
};

void emit_scalar(YAML::Emitter& out, const std::string& text) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.+-";
  // The emitter quotes what would read as nothing, but lets through some marks that end a value in {braces}.
  if (text.find_first_not_of(plain) != std::string::npos || text.find_first_not_of("-.") == std::string::npos)
    out << YAML::DoubleQuoted;
  out << text;
}

void emit(YAML::Emitter& out, const Node& node) {
  if (node.kind == Node::Kind::scalar) return emit_scalar(out, node.text);
  if (node.kind == Node::Kind::empty) {
    out << YAML::Null;
    return;
  }
  const bool map = node.kind == Node::Kind::map;
  out << YAML::Flow << (map ? YAML::BeginMap : YAML::BeginSeq);
  for (const Node& child : node.children) {
    if (map) emit_scalar(out, child.key);
    emit(out, child);
  }
  out << (map ? YAML::EndMap : YAML::EndSeq);
}

}  // namespace

std::string yaml_text(const Node& node) {
  YAML::Emitter out;
  emit(out, node);
  return out.c_str();
}

Node parse_yaml(const std::string& text, const std::string& file_name) {
  return Converter({file_name, 1, 1}).parse(text);
}

Node load_yaml(const Path& file) { return parse_yaml(read_file(file, most_megabytes), file.string()); }

Node parse_option_value(std::string_view text, const Place& option) {
  // The shell has taken the quotes off a color, and an option has no comments.
  if (trim(text).starts_with('#')) return Node::scalar(std::string(trim(text)), option);
  return Converter(option).parse(std::string(text));
}

}  // namespace throng::config
