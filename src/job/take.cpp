#include "job/take.h"

#include "base/lists.h"
#include "config/faults.h"
#include "config/yaml.h"
#include "job/memory.h"
#include "job/shipped.h"

namespace throng::job {
namespace {

using config::Node;
using config::Place;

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

void pin_characters(Node& tree, SeedFile& seed) {
  std::vector<std::string> processions;
  const Node* populations = tree.find("populations");
  for (const Node& population : populations != nullptr ? populations->children : std::vector<Node>())
    if (const Node* type = population.find("type"); type != nullptr && lowercase(type->text) == "procession")
      processions.push_back(population.key);
  for (const Node& character : seed.characters.children) {
    if (processions.empty()) character.key_place.fail("the scene has no procession for this character");
    if (character.key.contains('.')) character.key_place.fail("a character's name must not hold a dot");
    for (const std::string& name : processions)
      override_key(tree, fmt::format("populations.{}.characters.{}", name, character.key), character,
                   character.key_place);
    if (std::ranges::any_of(seed.cues, [&](const Cue& cue) {
          return cue.action == Cue::Action::spawn && cue.act.name == character.key;
        }))
      continue;
    Cue& cue = seed.cues.emplace_back();
    cue.place = character.key_place;
    cue.action = Cue::Action::spawn;
    cue.who = processions[0];
    cue.act = {"spawn", character.key, {}, {}, {}};
  }
}

SeedFile apply_seed(Node& tree, const TakeOptions& options) {
  if (!options.seed && !options.seed_file) return {};
  if (!options.seed_file && parse_number(*options.seed)) {
    override_option(tree, "seed", *options.seed, options.place);
    return {};
  }
  auto file =
      options.seed_file
          ? config::read<SeedFile>(*options.seed_file)
          : config::read<SeedFile>(load_named(seed_shelf, *options.seed, options.place.value_or(Place{"--seed"})));
  if (!file.seed.key.empty()) override_key(tree, "seed", file.seed, file.seed.key_place);
  override_keys(tree, file.set);
  pin_characters(tree, file);
  return file;
}

std::string_view lack_of(Cue::Action action) {
  if (action == Cue::Action::lunge) return "has no lunge behavior";
  if (action == Cue::Action::goal) return "has no route behavior";
  if (action == Cue::Action::path) return "is a procession, which keeps to its belt";
  return action == Cue::Action::feed ? "is no tank" : "is no procession";
}

// A cue for each who is to do it, checked.
std::vector<Cue> addressed(Cue cue, const sim::WorldPlan& world) {
  if (cue.for_audience() && !world.room) cue.place.fail(fmt::format("{} needs the scene to have a room", cue.act.kind));
  if (cue.for_audience()) return {cue};
  const std::vector<std::string> able = cue.who.empty() ? world.who_answer(cue.act.kind) : std::vector{cue.who};
  if (able.empty()) cue.place.fail(fmt::format("no population here can {}", cue.act.kind));
  if (able.size() > 1 && !cue.for_all())
    cue.place.fail(fmt::format("'who' is missing; the choices are {}", join(able)));
  std::vector<Cue> cues;
  for (const std::string& name : able) {
    const sim::PopulationPlan& plan = world.named(cue.who = name, cue.place);
    if (!plan.answers(cue.act.kind))
      cue.place.fail(fmt::format("{} cannot {}, for it {}", name, cue.act.kind, lack_of(cue.action)));
    if (const std::string fault = plan.fault_in(cue.act, world.tank); !fault.empty())
      cue.place.fail(fmt::format("{} {}", name, fault));
    cues.push_back(cue);
  }
  return cues;
}

// Returns the seed file.
SeedFile apply_options(Node& tree, const TakeOptions& options, config::Faults& faults) {
  const auto choose_layout = [&] {
    if (options.layout) override_option(tree, "layout", *options.layout, options.place);
    expand_layout(tree);
  };
  // Without it, the rest can still be checked.
  const auto attempt = [&](const std::function<void()>& step) {
    if (faults.attempt(step)) return;
    std::erase_if(tree.children, [](const Node& entry) {
      return entry.key == "layout" && (entry.kind == Node::Kind::scalar || entry.find("extends") != nullptr);
    });
  };
  attempt(choose_layout);
  SeedFile seed;
  attempt([&] { seed = apply_seed(tree, options); });
  // Again, because an option outranks the seed file.
  if (options.layout && options.seed) attempt(choose_layout);
  attempt([&] { override_keys(tree, options.overrides); });
  for (const std::string& set : options.sets) {
    attempt([&] {
      apply_set(tree, set);
      expand_layout(tree);
    });
  }
  if (options.debug) override_option(tree, "render.debug", "true", Place{"--debug"});
  if (options.fps) override_option(tree, "fps", *options.fps, options.place);
  return seed;
}

config::Timeline assemble(const TakeOptions& options, std::optional<Pin>& pin, std::vector<Cue>& acts) {
  Node tree = load_named(scene_shelf, options.scene, options.place.value_or(Place{"SCENE"}));
  if (tree.kind != Node::Kind::map) config::refuse(tree, {}, "a map of keys and values");
  config::Faults faults;
  const SeedFile seed = apply_options(tree, options, faults);
  if (options.pinned) pin = seed.pin;
  Scene scene;
  faults.attempt([&] { scene = config::read<Scene>(tree); });
  faults.raise();

  std::vector<config::Change> changes;
  for (const std::vector<Cue>& cues : {scene.cues, seed.cues}) {
    for (const Cue& cue : cues) {
      if (cue.action == Cue::Action::set)
        changes.push_back(cue.change());
      else
        faults.attempt([&] { append(acts, addressed(cue, scene.world)); });
    }
  }
  std::ranges::stable_sort(acts, {}, &Cue::at);
  tree.remove("cues");
  std::optional<config::Timeline> timeline;
  faults.attempt([&] {
    timeline.emplace(tree, changes,
                     [](const Node& whole, const config::Scope& scope) { config::read<Scene>(whole, scope); });
  });
  faults.raise();
  return std::move(*timeline);
}

}  // namespace

Node parse_set(const std::string& set) {
  const Place place{"--set " + set};
  const size_t equals = set.find('=');
  if (equals == std::string::npos) place.fail("expected dotted.key=value");
  Node value = config::parse_option_value(set.substr(equals + 1), place);
  value.key = trim(set.substr(0, equals));
  value.key_place = place;
  return value;
}

void apply_set(Node& tree, const std::string& set) {
  const Node value = parse_set(set);
  config::assign(tree, value.key, value, value.key_place);
}

Take::Take(const TakeOptions& options) : timeline_(assemble(options, pin_, acts_)), scene_(scene_at(-1)) {
  require_memory({most_agents(timeline_), prop_copies(timeline_, Props::solid)});
}

void Take::add(const Cue& cue) {
  if (cue.action == Cue::Action::set) return timeline_.add(cue.change());
  const std::vector<Cue> cues = addressed(cue, scene_.world);
  acts_.insert(std::ranges::partition_point(acts_, [&](const Cue& other) { return other.at <= cue.at; }), cues.begin(),
               cues.end());
}

void Take::withdraw(double from, const std::function<bool(const Place&)>& unwanted) {
  const auto first = std::ranges::partition_point(acts_, [&](const Cue& cue) { return cue.at < from; });
  acts_.erase(std::remove_if(first, acts_.end(), [&](const Cue& cue) { return unwanted(cue.place); }), acts_.end());
  timeline_.withdraw(from, unwanted);
}

Recipe Take::inputs(Concern concern) const {
  Recipe recipe;
  std::vector<std::string> hosts;
  // Those who land on a thing feel every part of its shape.
  for (const auto& population : scene_.world.populations) {
    if (scene_.world.ridden(population.name)) hosts.push_back(fmt::format("populations.{}.body", population.name));
    for (const std::string& prop : population.value->needs().perches)
      hosts.push_back(fmt::format("props.{}.shape", prop));
  }
  for (const auto& [key, setting] : timeline_.settings())
    if (concern == Concern::all || setting.moves ||
        std::ranges::any_of(hosts, [&](const std::string& host) { return key.starts_with(host); }))
      recipe.put(key, setting);
  return recipe;
}

Recipe Take::recipe(Concern concern) const {
  Recipe all = inputs(concern);
  add_cues(all, concern);
  return all;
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
      recipe.put(fmt::format("cue {}", ++count), fmt::format("{} at {} s", cue.act_text(), cue.at));
}

}  // namespace throng::job
