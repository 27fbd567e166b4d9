#include "sim/procession/plan.h"

#include "base/lists.h"
#include "sim/procession/procession.h"

namespace throng::sim {
namespace {

template <typename T>
std::string lacks(const std::vector<config::Named<T>>& list, std::string_view what, const std::string& name) {
  if (index_of(list, name) < list.size()) return "";
  const std::vector<std::string> names = mapped(list, &config::Named<T>::name);
  return fmt::format("has no {} '{}'{}{}", what, name, names.empty() ? "" : "; ",
                     names.empty() ? "" : suggest(name, names));
}

}  // namespace

void PartyPlan::describe(config::Table& table) {
  table.add("weight", weight, "How often it comes, beside the others; at 0, only on a cue").range(0, 1e6).cueable();
  table.add("adults", adults, "The fewest and the most").range(0, 50);
  table.add("children", children, "The fewest and the most").range(0, 50);
  table
      .add("mutation", mutation, "From each member to the next: 0.1 is next of kin, 0.4 a distant cousin, 1 a stranger")
      .range(0.01, 1);
  table.add("same_colors", same_colors, "Whether all wear the colors of the first").moves(false);
  table.add("spacing", spacing, "Room that its members like between them").range(0, 5).unit("m");
  table.add("lean", lean, "How far its members, two by two, lean on each other").range(0, 25).unit("degrees");
  table.check("adults", [this] { return adults.x > adults.y ? "must give the fewest first" : ""; });
  table.check("children", [this] { return children.x > children.y ? "must give the fewest first" : ""; });
  table.check("adults",
              [this] { return adults.x + children.x == 0 ? "must be at least 1, if there may be no children" : ""; });
}

void ProcessionPlan::Belt::describe(config::Table& table) {
  table.position("center", center, "Its middle; it lies along X");
  table.add("length", length, "Characters appear at one end and vanish at the other").range(4, 1e4).unit("m");
  table.choice("toward", toward, {"right", "left"}, "The way it runs; right is +X");
  table.add("speed", speed, "How fast it runs").range(0, 3).unit("m/s").cueable();
  table.add("width", width, "As it is drawn; 0 hides it").range(0, 1e3).unit("m").moves(false);
  table.add("slats", slats, "Length of each").range(0.001, 1e3).unit("m").moves(false);
  table.color("color", color, "Of half the slats").cueable().moves(false);
  table.color("other", other, "Of the rest").cueable().moves(false);
}

void ProcessionPlan::Flow::describe(config::Table& table) {
  table.add("automatic", automatic, "Whether to keep the belt filled and clear its jams; if not, only cues add anyone")
      .cueable();
  table.add("gap", gap, "Mean room between groups as they enter; 0.2 is rush hour").range(0.1, 1e3).unit("m").cueable();
  table.add("restlessness", restlessness, "How often they hurry or dawdle").range(0, 2).cueable();
  table.add("ceiling", ceiling, "Height by which one who floats away has dwindled to nothing").range(5, 1e3).unit("m");
}

void ProcessionPlan::describe(config::Table& table) {
  table.group("belt", belt, "The travelator");
  table.group("flow", flow, "How it is kept lively");
  table.group("groups", groups, "Who comes together; with none, all are loners");
  table.group("characters", characters, "Pinned DNA, for cues to bring on by name");
  table.group("material", material, "Their surface; its color multiplies theirs", stage::usually_glossy()).moves(false);
  describe_notes(table);
}

Needs ProcessionPlan::needs() const {
  Needs all;
  all.actions = {"spawn", "sibling", "group", "lift"};
  return all;
}

std::string ProcessionPlan::fault_in(const Action& action, const std::optional<Box>& /*tank*/) const {
  if (action.x && std::abs(*action.x - belt.center.x) > 0.5F * belt.length)
    return fmt::format("has no belt at x = {}: it runs from {} to {}", *action.x, belt.center.x - 0.5F * belt.length,
                       belt.center.x + 0.5F * belt.length);
  if (action.name.empty()) return "";
  return action.kind == "group" ? lacks(groups, "group", action.name) : lacks(characters, "character", action.name);
}

std::unique_ptr<Population> ProcessionPlan::create(Key key) const { return std::make_unique<Procession>(*this, key); }

}  // namespace throng::sim
