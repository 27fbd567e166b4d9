#include "sim/flock/plan.h"

#include "sim/flock/flock.h"

namespace throng::sim {

void FlockPlan::describe(config::Table& table) {
  table.add("count", count, "Agents; a cue adds them at the start, or removes the newest").range(0, 5e7).cueable();
  table.group("body", body, "What each looks like", shape::body_kinds()).moves(false);
  table.group("material", material, "Its surface", stage::usually_silvery()).moves(false);
  table.group("start", start, "Where they begin", start_kinds());
  table.add("speed", speed, "Mean speed").range(0, 1000).unit("m/s").cueable();
  table.add("speed_spread", speed_spread, "Share by which the fastest and slowest differ from it")
      .range(0, 0.9)
      .cueable();
  table.add("size_spread", size_spread, "Share by which the largest and smallest differ").range(0, 0.9);
  table.add("turn_rate", turn_rate, "Fastest turn").range(0, 36000).unit("degrees/s").cueable();
  table.add("error", error, "Deviation of the wanted direction on each step").range(0, 90).unit("degrees").cueable();
  table.add("level", level, "Share cut from the wanted direction's vertical part").range(0, 1).cueable();
  table.add("bank", bank, "How far bodies lean into a turn").range(0, 10).cueable();
  table.group("behaviors", behaviors, "What they steer by; the wishes are summed", behavior_kinds());
}

std::unique_ptr<Population> FlockPlan::create(Key key) const { return std::make_unique<Flock>(*this, key); }

}  // namespace throng::sim
