#pragma once

#include "config/node.h"

namespace throng::job {

// A kind of file that throng ships.
struct Shelf {
  std::string_view noun;
  std::string_view folder;
  bool extends = true;
};

constexpr Shelf scene_shelf{"scene", "scenes"};
constexpr Shelf seed_shelf{"seed", "scenes/seeds", false};
constexpr Shelf layout_shelf{"layout", "presets/layouts"};
constexpr Shelf delivery_shelf{"delivery", "presets/delivery"};

// Of files that extend one another.
constexpr int longest_chain = 32;

// Whether it can be read as one; a pipe can.
bool is_file(const Path& path);
std::vector<std::string> shipped_names(const Shelf& shelf);
Path shipped_file(const Shelf& shelf, const std::string& name);

// A file by its path, relative to the place where it was named, or a shipped one by its name. All throw InputError.
Path find_named(const Shelf& shelf, const std::string& name, const config::Place& place);
// Its tree, built on whatever it extends.
config::Node load_named(const Shelf& shelf, const std::string& name, const config::Place& place);
// Reads a layout that a scene names or extends into the scene's tree, so that overrides can reach inside it.
void expand_layout(config::Node& scene);

}  // namespace throng::job
