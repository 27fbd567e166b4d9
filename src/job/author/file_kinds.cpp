#include "job/author/file_kinds.h"

#include <set>

#include "base/lists.h"
#include "config/yaml.h"
#include "job/check/suite.h"

namespace throng::job {
namespace {

constexpr std::array all_kinds{FileKind::seed, FileKind::scene, FileKind::layout, FileKind::delivery, FileKind::suite};

template <typename T, typename... How>
void as_parameter(const std::function<void(const config::Parameter&)>& use, const How&... how) {
  T field{};
  config::Table table;
  use(table.group("", field, "", how...));
}

size_t keys_known_to(FileKind kind, const config::Node& tree) {
  std::set<std::string> known;
  with_format(kind, [&](const config::Parameter& format) {
    format.visit([&](const config::Branch& branch, const config::Table& table) {
      if (const config::Node* type = tree.find("type"); type != nullptr && lowercase(type->text) == branch.kind)
        known.insert("type");
      for (const config::Parameter& parameter : table.parameters())
        if (tree.find(parameter.name) != nullptr) known.insert(parameter.name);
    });
  });
  return known.size();
}

FileKind kind_of_shipped(const std::string& name, const config::Place& place) {
  if (Path(name).has_parent_path() || Path(name).has_extension())
    place.fail(fmt::format("there is no file '{}'", (place.folder() / name).string()));
  std::vector<std::string> all;
  for (const FileKind kind : all_kinds) {
    if (shelf_of(kind) == nullptr) continue;
    append(all, shipped_names(*shelf_of(kind)));
    if (std::ranges::contains(all, lowercase(name))) return kind;
  }
  place.fail(fmt::format("'{}' is neither a file nor a shipped one; {}", name, suggest(name, all)));
}

FileKind kind_within(const std::string& name, const config::Place& place, int files_left) {
  const Path path = place.folder() / name;
  if (!is_file(path)) return kind_of_shipped(name, place);
  const config::Node tree = config::load_yaml(path);
  if (const config::Node* parent = tree.find("extends"); parent != nullptr && files_left > 0) {
    try {
      return kind_within(parent->text, parent->place, files_left - 1);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
      // Its own keys must tell, and loading it will then give the fault beside any others.
    }
  }
  const FileKind best =
      *std::ranges::max_element(all_kinds, {}, [&](FileKind kind) { return keys_known_to(kind, tree); });
  // Cues with nothing to act on are a seed file's, whatever has strayed in beside them.
  const bool only_cues =
      tree.find("cues") != nullptr && std::ranges::all_of(tree.children, [](const config::Node& entry) {
        return entry.key == "cues" || entry.key == "set" || entry.children.empty();
      });
  return best == FileKind::scene && only_cues && tree.find("extends") == nullptr ? FileKind::seed : best;
}

}  // namespace

const std::vector<std::string>& file_kind_names() {
  static const std::vector<std::string> names{"seed", "scene", "layout", "delivery", "suite"};
  return names;
}

const Shelf* shelf_of(FileKind kind) {
  return std::array<const Shelf*, all_kinds.size()>{&seed_shelf, &scene_shelf, &layout_shelf,
                                                    &delivery_shelf}[static_cast<size_t>(kind)];
}

void with_format(FileKind kind, const std::function<void(const config::Parameter&)>& use) {
  switch (kind) {
    case FileKind::seed:
      return as_parameter<SeedFile>(use);
    case FileKind::scene:
      return as_parameter<Scene>(use);
    case FileKind::layout:
      return as_parameter<std::shared_ptr<const layout::LayoutPlan>>(use, layout::layout_kinds());
    case FileKind::delivery:
      return as_parameter<DeliveryPtr>(use, media::delivery_kinds());
    case FileKind::suite:
      return as_parameter<Suite>(use);
  }
}

FileKind kind_of_file(const std::string& name, const config::Place& place) {
  return kind_within(name, place, longest_chain);
}

}  // namespace throng::job
