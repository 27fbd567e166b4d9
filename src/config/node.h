#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/files.h"

namespace throng::config {

// Where a value was written: in a file, or (with line 0) in a command-line option.
struct Place {
  std::string source;
  int line = 0;
  int column = 0;

  std::string text() const;
  // What a relative path written here is relative to.
  Path folder() const;
  [[noreturn]] void fail(std::string_view message) const;
};

// A YAML value with aliases and merges resolved, before it is given a type.
struct Node {
  enum class Kind { empty, scalar, list, map };

  Kind kind = Kind::empty;
  Place place;
  std::string text;
  std::vector<Node> children;
  // Set on the children of a map, and on an item that was added to a list by name.
  std::string key;
  Place key_place;
  // Nobody wrote this map: it was made to hold a dotted key.
  bool implied = false;

  static Node scalar(std::string text, Place place);
  static Node map(Place place);

  const Node* find(std::string_view name) const;
  Node* find(std::string_view name);
  std::vector<std::string> keys() const;
  // Replaces the value under a key, or adds it.
  Node& put(std::string_view name, Node value, const Place& name_place);
  void remove(std::string_view name);
  // For messages: "'abc'", "a list", ...
  std::string summary() const;
};

// An item of a list is named by its index from 0, or by its `type` if no other item shares that. One that was added
// under a name has that in place of its type.
size_t index_in_list(const Node& list, std::string_view name, const Place& place);

// Puts a value at a dotted key, making the maps on the way. `+name` adds an item of that name to a list. Returns the
// key with list items named by index.
std::string assign(Node& root, std::string_view dotted_key, Node value, const Place& place);

// The reverse: the key with list items named in words where they can be, so that it outlasts edits to the list.
std::string worded_key(const Node& root, std::string_view dotted_key);

}  // namespace throng::config
