#include "config/yaml.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <map>
#include <optional>
#include <sstream>
#include <utility>

#include "base/files.h"
#include "base/text.h"
#include "config/advice.h"

namespace throng::config {
namespace {

// Aliases can multiply a file a billionfold. A long text counts as several values.
constexpr size_t deepest_nesting = 64;
constexpr size_t most_values = 2'000'000;
constexpr size_t most_megabytes = 64;

// Builds the tree from the parser's events.
class Converter final : YAML::EventHandler {
 public:
  explicit Converter(Place origin) : origin_(std::move(origin)) { root_.place = origin_; }

  Node parse(const std::string& text) {
    try {
      std::istringstream stream(text);
      for (YAML::Parser parser(stream); parser.HandleNextDocument(*this);) ++documents_;
      return std::move(root_);
    } catch (const YAML::Exception& error) {
      place(error.mark)
          .fail(fmt::format("bad YAML: {}{}", error.msg,
                            advice_on(text, static_cast<size_t>(error.mark.line), error.msg)));
    }
  }

 private:
  // A list or map that has not ended yet.
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    size_t values_before;
    std::optional<Node> key{};
    std::map<std::string, Place> keys{};
    size_t depth = 1;
  };
  struct Whole {
    Node node;
    size_t values;
    size_t depth;
  };

  Place place(const YAML::Mark& mark) const {
    return origin_.line == 0 || mark.is_null() ? origin_ : Place{origin_.source, mark.line + 1, mark.column + 1};
  }

  // At a stray comma, yaml-cpp finds empty documents for ever.
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (mark.pos == std::exchange(document_start_, mark.pos)) place(mark).fail("bad YAML: this belongs to no value");
  }
  void OnDocumentEnd() override {}

  // yaml-cpp marks an empty value at the next token, so it takes its owner's place.
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (open_.empty()) return;
    Node node;
    const Open& owner = open_.back();
    node.place = owner.node.kind == Node::Kind::list ? owner.node.place : owner.key ? owner.key->place : place(mark);
    count(node.place, 1, 0);
    add({node, 1, 0}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    count(place(mark), 1 + text.size() / 100, 0);
    add({Node::scalar(text, place(mark)), 1 + text.size() / 100, 0}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end()) place(mark).fail("this alias contains itself");
    count(place(mark), found->second.values, found->second.depth);
    add(found->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    begin(Node::Kind::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    begin(Node::Kind::map, mark, anchor);
  }
  void OnSequenceEnd() override { end(); }
  void OnMapEnd() override {
    if (open_.back().keys.contains("<<")) merge(open_.back());
    end();
  }

  void count(const Place& at, size_t values, size_t depth) {
    if (documents_ > 0) at.fail("a second YAML document starts here; a file holds one, so remove the '---'");
    if (open_.size() + depth > deepest_nesting) at.fail("values are nested too deeply");
    if ((values_ += values) > most_values) at.fail(fmt::format("the file expands to over {} values", most_values));
  }

  void begin(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    count(place(mark), 1, 1);
    open_.push_back({Node::map(place(mark)), anchor, values_ - 1});
    open_.back().node.kind = kind;
  }

  void end() {
    Open last = std::move(open_.back());
    open_.pop_back();
    add({std::move(last.node), values_ - last.values_before, last.depth}, last.anchor);
  }

  void add(Whole value, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      count(value.node.place, value.values, 0);
      anchored_.emplace(anchor, value);
    }
    Node& node = value.node;
    if (open_.empty()) {
      root_ = std::move(node);
      return;
    }
    Open& owner = open_.back();
    owner.depth = std::max(owner.depth, value.depth + 1);
    if (owner.node.kind == Node::Kind::map && !owner.key) return name_next(owner, std::move(node));
    if (const std::optional<Node> key = std::exchange(owner.key, {}))
      std::tie(node.key, node.key_place) = std::tie(key->text, key->place);
    owner.node.children.push_back(std::move(node));
  }

  static void name_next(Open& map, Node key) {
    if (key.kind != Node::Kind::scalar) key.place.fail("a key must be a plain name");
    if (const auto [first, fresh] = map.keys.emplace(key.text, key.place); !fresh)
      key.place.fail(fmt::format("duplicate key '{}'; it is first given at {}", key.text, first->second.text()));
    map.key = std::move(key);
  }

  // The map's own keys win, then those of the earlier sources.
  static void merge(Open& map) {
    const Node sources = *map.node.find("<<");
    map.node.remove("<<");
    for (const Node& source : sources.kind == Node::Kind::list ? sources.children : std::vector{sources}) {
      if (source.kind != Node::Kind::map) sources.key_place.fail("'<<' takes a map or a list of maps");
      for (const Node& child : source.children)
        if (map.keys.emplace(child.key, child.key_place).second) map.node.children.push_back(child);
    }
  }

  Place origin_;
  Node root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Whole> anchored_;
  size_t values_ = 0;
  size_t documents_ = 0;
  int document_start_ = -1;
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

Node load_yaml(const Path& file) { return parse_yaml(read_lines(file, most_megabytes), file.string()); }

Node parse_option_value(std::string_view text, const Place& option) {
  // The shell has taken the quotes off a color, and an option has no comments.
  if (trim(text).starts_with('#')) return Node::scalar(std::string(trim(text)), option);
  return Converter(option).parse(std::string(text));
}

}  // namespace throng::config
