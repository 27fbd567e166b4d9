#include "live/buttons.h"

#include "config/yaml.h"
#include "live/tools.h"
#include "sim/procession/plan.h"

namespace throng::live {
namespace {

using config::Node;

// A take that was rehearsed may have thousands of cues.
constexpr size_t most_written = 12;

// Such as "lunge whale" or "set camera.flatten 0.5".
std::string label_of(const Node& cue) {
  std::vector<std::string> words;
  for (const char* key : {"do", "who", "name", "key", "value", "id"})
    if (const Node* part = cue.find(key))
      words.push_back(part->kind == Node::Kind::scalar ? part->text : config::yaml_text(*part));
  if (const Node* x = cue.find("x")) words.push_back("at " + x->text);
  if (const Node* position = cue.find("position")) words.push_back("at " + config::yaml_text(*position));
  return join(words, " ");
}

void add_cue(std::vector<Button>& buttons, const Wish& wish) {
  const std::string label = label_of(wish.cue);
  if (std::ranges::none_of(buttons, [&](const Button& button) { return button.label == label; }))
    buttons.push_back({label, {wish}});
}

void add_written(std::vector<Button>& buttons, const Node& file) {
  const Node* cues = file.find("cues");
  if (cues == nullptr || cues->children.size() > most_written) return;
  for (Node cue : cues->children) {
    cue.remove("at");
    add_cue(buttons, {cue});
  }
}

void add_answered(std::vector<Button>& buttons, const std::string& who, const sim::PopulationPlan& plan) {
  if (plan.answers("lunge")) add_cue(buttons, Wish::to("lunge").with("who", node_of(who)));
  for (const char* action : {"feed", "goal"})
    if (plan.answers(action)) add_cue(buttons, Wish::to(action));
  const auto* procession = dynamic_cast<const sim::ProcessionPlan*>(&plan);
  if (procession == nullptr) return;
  const auto add_named = [&](const char* action, const std::string& name) {
    buttons.push_back(
        {fmt::format("{} {}", action, name), {Wish::to(action).with("who", node_of(who)).with("name", node_of(name))}});
  };
  for (const auto& group : procession->groups) add_named("group", group.name);
  for (const auto& character : procession->characters) add_named("spawn", character.name);
}

}  // namespace

std::vector<Button> buttons_for(const Performance& performance, const Node& scene_file) {
  std::vector<Button> buttons;
  const sim::WorldPlan& world = performance.take().scene().world;
  for (const auto& population : world.populations) add_answered(buttons, population.name, *population.value);
  add_written(buttons, scene_file);
  add_written(buttons, performance.script().base);
  if (world.room) buttons.push_back({"visitor leaves", {Wish::leave(pointer_visitor)}});
  for (const Spare::Role role : {Spare::Role::obstacle, Spare::Role::lure}) {
    Button button{role == Spare::Role::obstacle ? "remove obstacle" : "remove lure", {}};
    for (const Spare& spare : performance.spares())
      if (spare.role == role) button.wishes.push_back(spare.remove());
    if (!button.wishes.empty()) buttons.push_back(button);
  }
  return buttons;
}

}  // namespace throng::live
