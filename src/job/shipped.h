#pragma once

#include "config/node.h"

namespace throng::job {

// A kind of file that throng ships.
struct Shelf {
  std::string_view noun;
  std::string_view folder;
};

constexpr Shelf scene_shelf{"scene", "scenes"};
constexpr Shelf seed_shelf{"seed", "scenes/seeds"};
constexpr Shelf layout_shelf{"layout", "presets/layouts"};
constexpr Shelf delivery_shelf{"delivery", "presets/delivery"};

std::vector<std::string> shipped_names(const Shelf& shelf);

// Loads a file by its path, relative to the place where it was named, or a shipped one by its name.
config::Node load_named(const Shelf& shelf, const std::string& name, const config::Place& place);

}  // namespace throng::job
