#include "sim/tank/plan.h"

#include "sim/tank/tank.h"

namespace throng::sim {

void TankPlan::Minds::describe(config::Table& table) {
  table.add("cruise", cruise, "Swimming to a place of its own").range(0, 1000).cueable();
  table.add("hover", hover, "Hanging in the water for a few seconds").range(0, 1000).cueable();
  table.add("shoal", shoal, "Keeping with its own kind").range(0, 1000).cueable();
  table.add("dart", dart, "A sudden turn and sprint, which may startle its neighbors").range(0, 1000).cueable();
  table.add("graze", graze, "Pecking at the sand, nose down").range(0, 1000).cueable();
}

void TankPlan::Home::describe(config::Table& table) {
  table.position("center", center, "Its middle").cueable();
  table.add("size", size, "Its width, height and depth").range(0, 1e5).unit("m").cueable();
}

void TankPlan::Place::describe(config::Table& table) {
  table.position("position", position, "Of its middle").required();
  table.add("heading", heading, "From +Z toward +X").range(-360, 360).unit("degrees");
  table.add("goal", goal, "Where it swims first").range(-1e5, 1e5).unit("m").by_default("as it likes");
}

void TankPlan::describe(config::Table& table) {
  table.note_place(place);
  table.add("count", count, "Fish; a cue adds them in open water, or removes the newest").range(0, 2000).cueable();
  describe_looks(table, stage::usually_glossy());
  table.add("size_spread", size_spread, "Share by which the largest and smallest differ").range(0, 0.9);
  table.add("speed", speed, "Of cruising").range(0.2, 20).unit("lengths/s").cueable();
  table.add("dart_speed", dart_speed, "Of a dart").range(0.2, 40).unit("lengths/s").cueable();
  table.add("coast", coast, "From steady swimming to short bursts with long glides between").range(0, 1).cueable();
  table.add("foresight", foresight, "How far ahead it looks for glass, props and fish")
      .range(0, 10)
      .unit("s")
      .cueable();
  table.group("minds", minds, "How often it chooses each thing to do, beside the others");
  table.group("turning", turning, "Its turns, and the marks in their clips");
  table.group("home", home, "A box that it keeps to, unless it is feeding; without one, the whole tank");
  table.group("places", places, "Where the first few fish begin; the rest find open water");
}

Needs TankPlan::needs() const {
  Needs all;
  all.tank = place;
  all.scenery = true;
  all.actions = {"feed", "path"};
  return all;
}

std::string TankPlan::fault_in(const Action& action, const std::optional<Box>& tank) const {
  const Box water = tank.value().grown(0.001F);
  if (action.position && !water.contains(*action.position))
    return "cannot feed there: the position of feed must be within the tank's water, or on its surface";
  if (action.kind == "path" && !action.id && count != 1) return "has fish that each go their own way, so give an id";
  for (const Waypoint& waypoint : action.through)
    if (!water.contains(waypoint.position))
      return fmt::format("has its waypoint at {} s outside the tank", waypoint.at);
  return "";
}

std::unique_ptr<Population> TankPlan::create(Key key) const { return std::make_unique<Tank>(*this, key); }

}  // namespace throng::sim
