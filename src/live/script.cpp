#include "live/script.h"

#include "config/yaml.h"
#include "job/shipped.h"
#include "live/cues.h"

namespace throng::live {
namespace {

using config::Node;
using config::Place;

Node& section(Node& base, std::string_view name, Node::Kind kind) {
  Node* found = base.find(name);
  Node& node = found != nullptr ? *found : base.put(name, {}, base.place);
  node.kind = kind;
  return node;
}

void rebase_paths(Node& node, const Path& folder, const std::set<Path>& files) {
  for (Node& child : node.children) rebase_paths(child, folder, files);
  if (node.kind != Node::Kind::scalar || Path(node.text).is_absolute()) return;
  const Path named = node.place.folder() / node.text;
  std::error_code error;
  if (files.contains(named) || (node.key == "layout" && std::filesystem::is_regular_file(named, error)))
    node.text = std::filesystem::proximate(std::filesystem::absolute(named), std::filesystem::absolute(folder));
}

}  // namespace

Node Played::node() const { return config::parse_option_value(line, place()); }

Script Script::of(const job::TakeOptions& options) {
  Script script{Node::map({"--seed"})};
  if (options.seed && parse_number(*options.seed)) {
    const Place place{"--seed " + *options.seed};
    script.base.put("seed", Node::scalar(*options.seed, place), place);
  } else if (options.seed) {
    script.base = job::load_named(job::seed_shelf, *options.seed, {"--seed"});
    if (const auto file = config::read<job::SeedFile>(script.base); file.pin) script.pinned_length = file.pin->at;
    script.base.kind = Node::Kind::map;
    script.base.remove("pin");
  }
  const auto override_option = [&](const std::string& key, const std::optional<std::string>& value) {
    if (value) script.override_key(key, Node::scalar(*value, {fmt::format("--{} {}", key, *value)}));
  };
  override_option("layout", options.layout);
  for (const std::string& text : options.sets) {
    const Node set = job::parse_set(text);
    script.override_key(set.key, set);
  }
  override_option("fps", options.fps);
  return script;
}

void Script::override_key(const std::string& key, Node value) {
  Node& set = section(base, "set", Node::Kind::map);
  set.remove(key);
  const Place place = value.place;
  set.put(key, std::move(value), place);
}

void Script::reseed(int64_t seed) {
  if (Node* set = base.find("set")) set->remove("seed");
  const Place place{"the seed"};
  base.put("seed", Node::scalar(std::to_string(seed), place), place);
}

bool Script::overrides(const std::string& key) const {
  const Node* set = base.find("set");
  return set != nullptr && set->find(key) != nullptr;
}

void Script::add_to_base(Node cue) { section(base, "cues", Node::Kind::list).children.push_back(std::move(cue)); }

Node Script::tree() const {
  Script whole{base};
  for (const Played& cue : played) whole.add_to_base(cue.node());
  return std::move(whole.base);
}

std::string Script::text(const Path& folder, const std::set<Path>& files, const std::optional<job::Pin>& pin) const {
  Node moved = base;
  rebase_paths(moved, folder, files);
  std::string all = "version: 1\n";
  if (const Node* seed = moved.find("seed")) all += fmt::format("seed: {}\n", config::yaml_text(*seed));
  if (pin) all += fmt::format("pin: {{at: {}, hash: \"{}\"}}\n", pin->at, pin->hash);
  for (const char* name : {"set", "characters"}) {
    const Node* map = moved.find(name);
    if (map == nullptr || map->children.empty()) continue;
    all += fmt::format("{}:\n", name);
    for (const Node& entry : map->children)
      all += fmt::format("  {}: {}\n", config::yaml_text(node_of(entry.key)), config::yaml_text(entry));
  }
  all += "cues:\n";
  for (const Node& cue : section(moved, "cues", Node::Kind::list).children) all += cue_row(config::yaml_text(cue));
  for (const Played& cue : played) all += cue_row(cue.line);
  return all;
}

std::string cue_row(const std::string& line) { return fmt::format("  - {}\n", line); }

}  // namespace throng::live
