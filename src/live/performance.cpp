#include "live/performance.h"

#include "config/yaml.h"

namespace throng::live {
namespace {

constexpr size_t history_bytes = 256U << 20U;
// A YAML file may hold only so many values.
constexpr size_t most_cues = 200'000;

// With those of the spares that it does not have already.
Script with_spares(Script script, const std::vector<Spare>& spares) {
  for (const Spare& spare : spares)
    if (!script.overrides(spare.adding_key())) script.override_key(spare.adding_key(), spare.behavior());
  return script;
}

job::Take take_of(const std::string& scene, config::Node seed) {
  job::TakeOptions options;
  options.scene = scene;
  options.seed_file = std::move(seed);
  return job::Take(options);
}

config::Node without_cues(config::Node seed) {
  seed.remove("cues");
  return seed;
}

}  // namespace

Performance::Performance(const std::string& scene, Script script)
    : script_(std::move(script)),
      spares_(spares_for(take_of(scene, without_cues(script_.base)))),
      take_(take_of(scene, with_spares(script_, spares_).tree())),
      stager_(take_),
      player_(take_),
      history_(std::llround(take_.scene().world.step_rate), history_bytes),
      motion_(take_.inputs(job::Take::Concern::motion)),
      next_serial_(script_.played.empty() ? 1 : script_.played.back().serial + 1) {
  for (const Played& cue : script_.played) note_use(cue);
  cue_implied_entrances();
  history_.offer(player_);
}

// A pinned character enters by itself only while no cue names it, and one may be about to.
void Performance::cue_implied_entrances() {
  const config::Node* pinned = script_.base.find("characters");
  if (pinned == nullptr) return;
  for (const config::Node& character : std::vector(pinned->children))
    for (const job::Cue& cue : take_.acts())
      if (cue.act.name == character.key && cue.place.text() == character.key_place.text())
        script_.add_to_base(Wish::to("spawn")
                                .with("at", node_of(0))
                                .with("who", node_of(cue.who))
                                .with("name", node_of(character.key))
                                .cue);
}

int64_t Performance::length() const {
  const int64_t after_last_cue = script_.played.empty() ? 0 : world().step_at(script_.played.back().at) + 1;
  return std::max({furthest_, after_last_cue, world().step_at(script_.pinned_length)});
}

void Performance::advance() {
  sound_ = false;
  player_.advance_to(world().time_of(step() + 1));
  sound_ = true;
  furthest_ = std::max(furthest_, step());
  history_.offer(player_);
}

void Performance::bring_near(int64_t step) {
  history_.bring_near(player_, step, sound_);
  sound_ = true;
}

std::string Performance::fingerprint() const {
  job::Recipe recipe = motion_;
  take_.add_cues(recipe, job::Take::Concern::motion);
  // The rig is saved too.
  for (const auto& [key, setting] : take_.timeline().settings())
    if (key.starts_with("camera.follow") || key == "camera.smoothing") recipe.put(key, setting);
  return recipe.fingerprint();
}

void Performance::succeed(Performance& earlier) {
  furthest_ = world().step_at(earlier.world().time_of(earlier.furthest_));
  if (fingerprint() == earlier.fingerprint()) history_ = std::move(earlier.history_);
}

void Performance::note_use(const Played& cue) {
  for (const Spare& spare : spares_)
    if (cue.topic.starts_with(spare.key() + ".")) used_spares_.insert(spare.key());
}

void Performance::perform(const Wish& wish) {
  std::vector<Played>& played = script_.played;
  const bool cuts = step() < furthest_;
  const auto coming =
      std::ranges::partition_point(played, [&](const Played& cue) { return world().step_at(cue.at) < step(); });
  const config::Node* base_cues = script_.base.find("cues");
  if ((cuts ? static_cast<size_t>(coming - played.begin()) : played.size()) +
          (base_cues != nullptr ? base_cues->children.size() : 0) >=
      most_cues)
    throw InputError("the take is full, with {} cues; keep it, and start another", most_cues);

  config::Node timed = config::Node::map({});
  timed.put("at", node_of(time()), {});
  timed.children.insert(timed.children.end(), wish.cue.children.begin(), wish.cue.children.end());
  const Played cue{next_serial_++, time(), wish.topic, config::yaml_text(timed)};
  try {
    take_.add(config::read<job::Cue>(cue.node()));
  } catch (const InputError& error) {
    throw InputError("{}", replaced(error.what(), cue.place().text() + ": ", ""));
  }

  const auto gone = std::stable_partition(coming, played.end(), [&](const Played& other) {
    return !cuts && (wish.topic.empty() || other.topic != wish.topic);
  });
  std::set<std::string> sources;
  for (auto other = gone; other != played.end(); ++other) sources.insert(other->place().source);
  played.erase(gone, played.end());
  if (!sources.empty())
    take_.withdraw(world().time_of(step() - 1),
                   [&](const config::Place& place) { return sources.contains(place.source); });
  played.push_back(cue);
  note_use(cue);
  furthest_ = step();
  history_.forget_after(step());
  scene_.reset();
}

std::string Performance::text(const Path& folder, const std::optional<job::Pin>& pin) const {
  std::vector<Spare> used;
  std::ranges::copy_if(spares_, std::back_inserter(used),
                       [&](const Spare& spare) { return used_spares_.contains(spare.key()); });
  Script whole = with_spares(script_, used);
  if (pin) whole.override_key("duration", node_of(pin->at));
  std::set<Path> files;
  for (const auto& [key, setting] : take_.timeline().settings())
    if (!setting.file.empty()) files.insert(setting.file);
  return whole.text(folder, files, pin);
}

const job::Scene& Performance::scene() {
  if (!scene_ || take_.changes_between(std::min(scene_time_, time()), std::max(scene_time_, time())))
    scene_ = take_.scene_at(time());
  scene_time_ = time();
  return *scene_;
}

config::Settings Performance::changed() const {
  config::Settings worded;
  for (const auto& [key, setting] : take_.timeline().changed_by(time()))
    worded[config::worded_key(take_.timeline().base(), key)] = setting;
  return worded;
}

size_t Performance::agents() const {
  size_t sum = 0;
  for (const auto& population : world().populations()) sum += population.value->count();
  return sum;
}

stage::Snapshot Performance::snapshot(const std::optional<stage::Camera>& camera, bool debug) {
  // A frame for each step and a shut shutter, or the picture would step the world on. Rounding the rate up keeps each
  // frame within its step.
  constexpr int parts = 100'000;
  job::Scene still = scene();
  still.fps = {static_cast<int>(std::ceil(still.world.step_rate * parts)), parts};
  if (camera) {
    still.camera = {};
    still.camera.position = camera->position;
  }
  still.camera.shutter = 0;
  still.render.debug = debug;
  stage::Snapshot snapshot = stager_.snapshot(still, step(), player_);
  if (camera) snapshot.camera = *camera;
  return snapshot;
}

}  // namespace throng::live
