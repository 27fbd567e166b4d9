#include "job/regrade.h"

#include "config/yaml.h"
#include "job/progress.h"

namespace throng::job {
namespace {

bool needs_no_render(std::string_view key) { return key.starts_with("grade") || key.starts_with("overlays"); }

double number_in(const Recipe& recipe, const std::string& key, double usual) {
  const auto found = recipe.values.find(key);
  return found == recipe.values.end() ? usual : parse_number(split(found->second, ' ')[0]).value_or(usual);
}

// What the take asks for that the frames do not have, and that only a render could give them.
std::string unmet(const Take& take, const Job& job) {
  const Recipe& source = job.recipe;
  const bool same_background = take.scene().render.clear() == job.picture.clear;
  Recipe asked;
  Recipe had;
  for (const auto& [key, value] : take.recipe(Take::Concern::all).values) {
    const bool cue = key.starts_with("cue ");
    const auto same_cue = [&](const auto& entry) { return entry.second == value; };
    if (needs_no_render(cue ? value : key) || key == "duration" || key == "render.passes" ||
        (key == "render.background" && same_background) || (cue && std::ranges::any_of(source.values, same_cue)))
      continue;
    asked.put(key, value);
    if (!cue && source.values.contains(key)) had.put(key, source.values.at(key));
  }
  return asked.differences(had);
}

}  // namespace

Regrade::Regrade(const RegradeOptions& options, Job source, bool linear, double last, std::FILE* messages)
    : sets_(options.sets), source_(std::move(source)), linear_(linear), last_(last) {
  if (options.scene) {
    open_scene(options, messages);
    return;
  }
  if (options.seed || options.layout) throw InputError("--seed and --layout need the --scene that they belong to");
  for (const std::string& set : sets_)
    if (!trim(set).starts_with("grade"))
      throw InputError("--set {}: assemble can change only the grade, and with --scene the overlays", set);
  if (const media::GradePlan plan = overridden("{}"); plan.ocio) const media::Conversion trial(*plan.ocio);
}

void Regrade::open_scene(const RegradeOptions& options, std::FILE* messages) {
  if (!linear_) throw InputError("--scene needs EXR frames: these have had their grade and overlays already");
  const Scene& scene =
      take_.emplace(TakeOptions{*options.scene, options.seed, options.layout, source_.fps.text(), sets_}).scene();
  const double scale = number_in(source_.recipe, "--scale", 1);
  layout_ = scene.layout->build(scale);
  for (const auto& [name, overlay] : scene.overlays) {
    if (overlay.behind && !source_.picture.clear)
      overlay.place.fail(fmt::format("{} cannot go behind frames that have no alpha; render them again", name));
    for (const Picture::Part& part : source_.picture.parts)
      if (std::ranges::none_of(layout_.screens, [&](const layout::Screen& screen) {
            return screen.name == part.screen && part.area.within(screen.bounds()) == part.area;
          }))
        throw InputError("the overlays need the --layout of these frames, which show {}", source_.picture.text());
  }
  finisher_.emplace(*take_, layout_, scale,
                    Loop{scene.fps.frames_in(scene.duration), number_in(source_.recipe, "--loop-blend", 0)});
  if (const std::string rest = source_.recipe.values.contains("seed") ? unmet(*take_, source_) : ""; !rest.empty())
    note(messages, "only the grade and overlays are taken from the scene. The rest needs a new render: " + rest);
}

media::GradePlan Regrade::overridden(const std::string& grade, config::Settings* settings) const {
  config::Node tree = config::Node::map({"--set"});
  tree.put("grade", config::parse_option_value(grade, {"the frames' recorded grade"}), {});
  for (const std::string& set : sets_) apply_set(tree, set);
  if (tree.children.size() > 1) tree.children[1].key_place.fail("expected a key under grade");
  return config::read<media::GradePlan>(tree.children[0], {"grade", settings});
}

void Regrade::add_to(Recipe& recipe) const {
  if (take_) return recipe.put("--scene", take_->recipe(Take::Concern::all).fingerprint());
  recipe.put("--set", join(sets_, "; "));
  config::Settings settings;
  if (overridden("{}", &settings).fade_out > 0) recipe.put("last frame's time", fmt::format("{}", last_));
  for (const auto& [key, setting] : settings)
    if (!setting.file.empty()) recipe.put(key, setting);
}

media::Grade Regrade::finish(int64_t frame, const Path& file, std::span<media::Image> images) {
  if (finisher_) {
    std::vector<render::Target> targets;
    for (size_t index = 0; index < images.size(); ++index) {
      const Picture::Part& part = source_.picture.parts[index];
      images[index].passes.clear();
      if (!take_->scene().overlays.empty()) targets.push_back({&layout_.named(part.screen), part.area, &images[index]});
    }
    return finisher_->finish(frame, targets);
  }
  const std::optional<Record> record = linear_ ? read_record(file) : std::nullopt;
  const std::string usual = linear_ ? "{}" : "{tone: none}";
  return overridden(record && record->job == source_.fingerprint ? record->grade : usual)
      .at(source_.fps.time_of(frame), last_);
}

}  // namespace throng::job
