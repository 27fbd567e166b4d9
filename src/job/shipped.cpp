#include "job/shipped.h"

#include <algorithm>

#include "base/process.h"
#include "base/text.h"
#include "config/extend.h"
#include "config/parameter.h"
#include "config/yaml.h"

namespace throng::job {
namespace {

namespace fs = std::filesystem;

Path folder_of(const Shelf& shelf) { return shipped_folder() / shelf.folder; }

// `chain` holds the files that extend this tree.
config::Node resolved(const Shelf& shelf, config::Node tree, std::vector<Path> chain) {
  const config::Node* parent = shelf.extends ? tree.find("extends") : nullptr;
  if (parent == nullptr) return tree;
  if (parent->kind != config::Node::Kind::scalar)
    config::refuse(*parent, {"extends"}, fmt::format("the name or path of one {}", shelf.noun));
  const Path file = find_named(shelf, parent->text, parent->place);
  if (std::ranges::contains(chain, fs::weakly_canonical(file)))
    parent->place.fail(fmt::format("'{}' extends itself, by way of this line", file.string()));
  if (std::ssize(chain) == longest_chain)
    parent->place.fail(fmt::format("this is past the limit of {} files that extend one another", longest_chain));
  chain.push_back(fs::weakly_canonical(file));
  return config::extended(resolved(shelf, config::load_yaml(file), chain), std::move(tree));
}

}  // namespace

bool is_file(const Path& path) {
  std::error_code error;
  return fs::exists(path, error) && !fs::is_directory(path, error);
}

std::vector<std::string> shipped_names(const Shelf& shelf) {
  std::vector<std::string> names;
  for (const Path name : names_in(folder_of(shelf)))
    if (name.extension() == ".yaml") names.push_back(name.stem());
  std::ranges::sort(names);
  return names;
}

Path shipped_file(const Shelf& shelf, const std::string& name) { return folder_of(shelf) / (name + ".yaml"); }

Path find_named(const Shelf& shelf, const std::string& name, const config::Place& place) {
  Path path = place.folder() / name;
  if (is_file(path)) return path;
  const std::vector<std::string> names = shipped_names(shelf);
  if (std::ranges::contains(names, lowercase(name))) return shipped_file(shelf, lowercase(name));
  if (Path(name).has_parent_path() || Path(name).has_extension())
    place.fail(fmt::format("there is no {} file '{}'", shelf.noun, path.string()));
  place.fail(fmt::format("'{}' is neither a file nor a shipped {}; {}", name, shelf.noun, suggest(name, names)));
}

config::Node load_named(const Shelf& shelf, const std::string& name, const config::Place& place) {
  return resolved(shelf, config::load_yaml(find_named(shelf, name, place)), {});
}

void expand_layout(config::Node& scene) {
  const config::Node* layout = scene.find("layout");
  if (layout == nullptr) return;
  const bool named = layout->kind == config::Node::Kind::scalar;
  if (named || layout->find("extends") != nullptr)
    scene.put("layout",
              named ? load_named(layout_shelf, layout->text, layout->place) : resolved(layout_shelf, *layout, {}),
              config::Place(layout->key_place));
}

}  // namespace throng::job
