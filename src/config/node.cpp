#include "config/node.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"

namespace throng::config {
namespace {

std::string item_name(const Node& list, size_t index) {
  const Node& item = list.children[index];
  if (!item.key.empty()) return item.key;
  const Node* type = item.find("type");
  return type != nullptr ? lowercase(type->text) : std::to_string(index);
}

// Returns the item's index.
size_t add_item(Node& list, std::string_view name, const Place& place) {
  if (list.children.empty()) list.kind = Node::Kind::list;
  if (list.kind != Node::Kind::list) place.fail(fmt::format("'+{}' adds to a list, but this is a map", name));
  if (name.empty() || parse_integer(name)) place.fail("a '+' must be followed by a name for the new item");
  for (size_t index = 0; index < list.children.size(); ++index)
    if (list.children[index].key == name) return index;
  list.children.emplace_back(Node::map(place)).key = name;
  return list.children.size() - 1;
}

}  // namespace

std::string Place::text() const { return line > 0 ? fmt::format("{}:{}:{}", source, line, column) : source; }

Path Place::folder() const { return line > 0 ? Path(source).parent_path() : Path(); }

void Place::fail(std::string_view message) const { throw InputError("{}: {}", text(), message); }

Node Node::scalar(std::string text, Place place) {
  Node node;
  node.kind = Kind::scalar;
  node.text = std::move(text);
  node.place = std::move(place);
  return node;
}

Node Node::map(Place place) {
  Node node;
  node.kind = Kind::map;
  node.place = std::move(place);
  return node;
}

const Node* Node::find(std::string_view name) const {
  if (kind != Kind::map) return nullptr;
  const auto found = std::ranges::find(children, name, &Node::key);
  return found == children.end() ? nullptr : &*found;
}

Node* Node::find(std::string_view name) { return const_cast<Node*>(std::as_const(*this).find(name)); }

std::vector<std::string> Node::keys() const { return mapped(children, &Node::key); }

Node& Node::put(std::string_view name, Node value, const Place& name_place) {
  kind = Kind::map;
  value.key = name;
  value.key_place = name_place;
  Node* old = find(name);
  return old != nullptr ? (*old = std::move(value)) : children.emplace_back(std::move(value));
}

void Node::remove(std::string_view name) {
  std::erase_if(children, [&](const Node& child) { return child.key == name; });
}

std::string Node::summary() const {
  switch (kind) {
    case Kind::scalar:
      return text.size() > 60 ? fmt::format("'{}...'", text.substr(0, 60)) : fmt::format("'{}'", text);
    case Kind::list:
      return fmt::format("a list of {}", children.size());
    case Kind::map:
      return "a map";
    default:
      return "nothing";
  }
}

size_t index_in_list(const Node& list, std::string_view name, const Place& place) {
  std::vector<std::string> names;
  std::vector<size_t> matches;
  for (size_t index = 0; index < list.children.size(); ++index) {
    names.push_back(item_name(list, index));
    if (name == names.back() || name == std::to_string(index)) matches.push_back(index);
  }
  if (matches.empty()) place.fail(fmt::format("the list has no item '{}'; {}", name, suggest(name, names)));
  if (matches.size() > 1)
    place.fail(fmt::format("the list has more than one '{}'; name one by its index, such as {}", name, matches[0]));
  return matches[0];
}

std::string assign(Node& root, std::string_view dotted_key, Node value, const Place& place) {
  Node* at = &root;
  std::vector<std::string> path;
  for (const std::string_view name : split(dotted_key, '.')) {
    if (name.empty()) place.fail(fmt::format("'{}' is not a dotted key, such as populations.fish.count", dotted_key));
    if (at->kind == Node::Kind::scalar)
      place.fail(fmt::format("{} is a single value, so it has no '{}'", join(path, "."), name));
    if (const bool adds = name.starts_with('+') && at->find(name) == nullptr; adds || at->kind == Node::Kind::list) {
      const size_t index = adds ? add_item(*at, name.substr(1), place) : index_in_list(*at, name, place);
      path.push_back(std::to_string(index));
      at = &at->children[index];
      continue;
    }
    path.emplace_back(name);
    if (at->find(name) == nullptr) at->put(name, Node::map(place), place).implied = true;
    at = at->find(name);
  }
  value.key = at->key;
  value.key_place = place;
  *at = std::move(value);
  return join(path, ".");
}

std::string worded_key(const Node& root, std::string_view dotted_key) {
  const Node* at = &root;
  std::vector<std::string> path;
  for (const std::string_view name : split(dotted_key, '.')) {
    path.emplace_back(name);
    if (at == nullptr || at->kind != Node::Kind::list) {
      at = at != nullptr ? at->find(name) : nullptr;
      continue;
    }
    const size_t index = index_in_list(*at, name, at->place);
    size_t namesakes = 0;
    for (size_t other = 0; other < at->children.size(); ++other)
      namesakes += item_name(*at, other) == item_name(*at, index) ? 1 : 0;
    if (namesakes == 1) path.back() = item_name(*at, index);
    at = &at->children[index];
  }
  return join(path, ".");
}

}  // namespace throng::config
