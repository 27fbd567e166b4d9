#include "config/extend.h"

#include "base/text.h"
#include "config/parameter.h"

namespace throng::config {
namespace {

bool of_two_types(const Node& a, const Node& b) {
  const Node* one = a.find("type");
  const Node* other = b.find("type");
  return one != nullptr && other != nullptr && lowercase(one->text) != lowercase(other->text);
}

void merge(Node& base, const Node& changes) {
  const bool maps = base.kind == Node::Kind::map && changes.kind == Node::Kind::map;
  if (base.kind == Node::Kind::map && changes.kind == Node::Kind::empty) return;
  // A map that extends a file of its own is whole once that is read.
  if (!maps || of_two_types(base, changes) || changes.find("extends") != nullptr) {
    base = changes;
    return;
  }
  base.place = changes.place;
  for (const Node& entry : changes.children) {
    if (Node* old = base.find(entry.key))
      merge(*old, entry);
    else
      base.children.push_back(entry);
  }
}

size_t index_in(const Node& holder, std::string_view name, const Place& place) {
  if (holder.kind == Node::Kind::list) return index_in_list(holder, name, place);
  const Node* found = holder.find(name);
  if (found == nullptr)
    place.fail(fmt::format("the file that is extended has no '{}' there; {}", name, suggest(name, holder.keys())));
  return static_cast<size_t>(found - holder.children.data());
}

void remove_key(Node& root, const Node& dotted) {
  if (dotted.kind != Node::Kind::scalar) refuse(dotted, {"without"}, "a list of dotted keys");
  const std::vector<std::string_view> names = split(dotted.text, '.');
  Node* holder = &root;
  for (size_t depth = 0; depth + 1 < names.size(); ++depth)
    holder = &holder->children[index_in(*holder, names[depth], dotted.place)];
  holder->children.erase(holder->children.begin() +
                         static_cast<ptrdiff_t>(index_in(*holder, names.back(), dotted.place)));
}

}  // namespace

Node extended(Node base, Node changes) {
  if (const Node* without = changes.find("without"); without != nullptr && without->kind != Node::Kind::empty)
    for (const Node& dotted : without->kind == Node::Kind::list ? without->children : std::vector{*without})
      remove_key(base, dotted);
  changes.remove("extends");
  changes.remove("without");
  merge(base, changes);
  return base;
}

}  // namespace throng::config
