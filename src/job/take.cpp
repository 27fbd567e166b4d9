#include "job/take.h"

#include "config/yaml.h"
#include "job/shipped.h"

namespace throng::job {
namespace {

using config::Node;
using config::Place;

// A named layout is read into the tree, so that later overrides can reach inside it.
void expand_layout(Node& tree) {
  const Node* layout = tree.find("layout");
  if (layout != nullptr && layout->kind == Node::Kind::scalar)
    tree.put("layout", load_named(layout_shelf, layout->text, layout->place), Place(layout->key_place));
}

void override_key(Node& tree, std::string_view key, const Node& value, const Place& place) {
  config::assign(tree, key, value, place);
  expand_layout(tree);
}

void override_option(Node& tree, std::string_view key, const std::string& value, const std::optional<Place>& origin) {
  const Place place = origin.value_or(Place{fmt::format("--{} {}", key, value)});
  override_key(tree, key, Node::scalar(value, place), place);
}

void override_keys(Node& tree, const Node& set) {
  for (const Node& entry : set.children) override_key(tree, entry.key, entry, entry.key_place);
}

SeedFile apply_seed(Node& tree, const std::string& name, const std::optional<Place>& origin) {
  if (parse_number(name)) {
    override_option(tree, "seed", name, origin);
    return {};
  }
  auto file = config::read<SeedFile>(load_named(seed_shelf, name, origin.value_or(Place{"--seed"})));
  if (!file.seed.key.empty()) override_key(tree, "seed", file.seed, file.seed.key_place);
  override_keys(tree, file.set);
  return file;
}

config::Timeline assemble(const TakeOptions& options, std::optional<Pin>& pin, std::vector<Cue>& acts) {
  Node tree = load_named(scene_shelf, options.scene, options.place.value_or(Place{"SCENE"}));
  if (tree.kind != Node::Kind::map) config::refuse(tree, {}, "a map of keys and values");
  if (options.layout) override_option(tree, "layout", *options.layout, options.place);
  expand_layout(tree);
  const SeedFile seed = options.seed ? apply_seed(tree, *options.seed, options.place) : SeedFile{};
  pin = seed.pin;
  // Again, because an option outranks the seed file.
  if (options.layout && options.seed) override_option(tree, "layout", *options.layout, options.place);
  override_keys(tree, options.overrides);
  for (const std::string& set : options.sets) {
    apply_set(tree, set);
    expand_layout(tree);
  }
  if (options.fps) override_option(tree, "fps", *options.fps, options.place);

  std::vector<config::Change> changes;
  const auto scene = config::read<Scene>(tree);
  for (const std::vector<Cue>& cues : {scene.cues, seed.cues}) {
    for (const Cue& cue : cues) {
      if (cue.action == Cue::Action::set) {
        changes.push_back(cue.change());
        continue;
      }
      const std::vector<std::string> known = scene.world.named(cue.who, cue.place).needs().actions;
      if (std::find(known.begin(), known.end(), cue.action_name()) == known.end())
        cue.place.fail(fmt::format("{0} cannot {1}, for it has no {1} behavior", cue.who, cue.action_name()));
      acts.push_back(cue);
    }
  }
  std::stable_sort(acts.begin(), acts.end(), [](const Cue& a, const Cue& b) { return a.at < b.at; });
  std::erase_if(tree.children, [](const Node& child) { return child.key == "cues"; });
  return {tree, changes, [](const Node& whole, const config::Scope& scope) { config::read<Scene>(whole, scope); }};
}

}  // namespace

void apply_set(Node& tree, const std::string& set) {
  const Place place{"--set " + set};
  const size_t equals = set.find('=');
  if (equals == std::string::npos) place.fail("expected dotted.key=value");
  config::assign(tree, trim(set.substr(0, equals)), config::parse_option_value(set.substr(equals + 1), place), place);
}

Take::Take(const TakeOptions& options) : timeline_(assemble(options, pin_, acts_)), scene_(scene_at(-1)) {}

Recipe Take::inputs(Concern concern) const {
  Recipe recipe;
  for (const auto& [key, setting] : timeline_.settings())
    if (concern == Concern::all || setting.moves) recipe.put(key, setting);
  return recipe;
}

void Take::add_cues(Recipe& recipe, Concern concern, double until) const {
  int count = 0;
  for (const config::Timeline::Ramp& ramp : timeline_.ramps())
    if (const config::Change& change = ramp.change; change.at <= until && (concern == Concern::all || ramp.to.moves))
      recipe.put(fmt::format("cue {}", ++count),
                 fmt::format("{} to {} at {} s over {} s", change.key, ramp.to.text, change.at, change.over));
  // A step takes a cue that is a rounding error later than its own time.
  for (const Cue& cue : acts_)
    if (cue.at <= until + 1e-5)
      recipe.put(fmt::format("cue {}", ++count), fmt::format("{} of {} at {} s", cue.action_name(), cue.who, cue.at));
}

}  // namespace throng::job
