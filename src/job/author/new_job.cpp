#include "job/author/new_job.h"

#include "base/pending.h"
#include "config/commented.h"
#include "job/author/file_kinds.h"
#include "job/take.h"

namespace throng::job {

std::vector<Path> copy_scene(const std::string& scene, const std::optional<std::string>& layout, const Path& folder) {
  const Take sound({scene, {}, layout, {}, {}});
  config::Node tree = load_named(scene_shelf, scene, {"SCENE"});
  const config::Node* named = tree.find("layout");
  const config::Place place = named != nullptr ? named->key_place : config::Place{};
  if (layout || named == nullptr) tree.put("layout", config::Node::scalar(layout.value_or("hd"), {"--layout"}), place);
  expand_layout(tree);
  const config::Node venue = *tree.find("layout");
  std::vector<Path> paths{folder / "scene.yaml", folder / "layout.yaml"};
  tree.put("layout", config::Node::scalar(paths[1].filename(), {}), place);

  for (const Path& path : paths) {
    if (std::filesystem::exists(std::filesystem::symlink_status(path)))
      throw InputError("'{}' already exists; choose another folder", path.string());
  }
  prepare_to_write(paths[0]);
  const auto write = [&](const Path& path, FileKind kind, const config::Node& content) {
    with_format(kind, [&](const config::Parameter& format) {
      write_file(path, config::commented_yaml(content, format, folder));
    });
  };
  write(paths[1], FileKind::layout, venue);
  write(paths[0], FileKind::scene, tree);
  return paths;
}

}  // namespace throng::job
