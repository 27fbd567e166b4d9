#include "job/shipped.h"

#include <algorithm>

#include "base/process.h"
#include "base/text.h"
#include "config/yaml.h"

namespace throng::job {
namespace {

namespace fs = std::filesystem;

Path folder_of(const Shelf& shelf) { return shipped_folder() / shelf.folder; }

}  // namespace

std::vector<std::string> shipped_names(const Shelf& shelf) {
  std::vector<std::string> names;
  for (const Path name : names_in(folder_of(shelf)))
    if (name.extension() == ".yaml") names.push_back(name.stem());
  std::sort(names.begin(), names.end());
  return names;
}

config::Node load_named(const Shelf& shelf, const std::string& name, const config::Place& place) {
  const Path path = place.folder() / name;
  std::error_code error;
  if (fs::exists(path, error) && !fs::is_directory(path, error)) return config::load_yaml(path);
  const std::vector<std::string> names = shipped_names(shelf);
  if (std::find(names.begin(), names.end(), name) != names.end())
    return config::load_yaml(folder_of(shelf) / (name + ".yaml"));
  if (Path(name).has_parent_path() || Path(name).has_extension())
    place.fail(fmt::format("there is no {} file '{}'", shelf.noun, path.string()));
  place.fail(fmt::format("'{}' is neither a file nor a shipped {}; {}", name, shelf.noun, suggest(name, names)));
}

}  // namespace throng::job
