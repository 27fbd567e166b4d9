#include "sim/flock/plan.h"

#include "sim/flock/flock.h"

namespace throng::sim {

void FlockPlan::Newcomers::describe(config::Table& table) {
  table.add("rate", rate, "The most that set out; 0 replaces nobody").range(0, 1e6).unit("per s").cueable();
  table.add("distance", distance, "From the flock's center to where they appear").range(0, 1e4).unit("m").cueable();
}

void FlockPlan::describe(config::Table& table) {
  table.note_place(place);
  table.add("count", count, "Agents; a cue adds them at the start, or removes the newest").range(0, 5e7).cueable();
  describe_looks(table, stage::usually_silvery());
  table.group("guise", guise, "The other body that `change` gives them").moves(false);
  table.group("start", start, "Where they begin", start_kinds());
  table.add("speed", speed, "Mean speed").range(0, 1000).unit("m/s").cueable();
  table.add("speed_spread", speed_spread, "Share by which the fastest and slowest differ from it")
      .range(0, 0.9)
      .cueable();
  table.add("size_spread", size_spread, "Share by which the largest and smallest differ").range(0, 0.9);
  table.add("acceleration", acceleration, "Fastest change of speed, into and out of a burst")
      .range(0.001, 1e4)
      .unit("m/s²")
      .cueable();
  table.add("turn_rate", turn_rate, "Fastest turn").range(0, 36000).unit("degrees/s").cueable();
  table.add("error", error, "Deviation of the wanted direction on each step").range(0, 90).unit("degrees").cueable();
  table.add("level", level, "Share cut from the wanted direction's vertical part").range(0, 1).cueable();
  table.add("bank", bank, "How far bodies lean into a turn").range(0, 10).cueable();
  table.group("behaviors", behaviors, "What they steer by; the wishes are summed", behavior_kinds());
  table.add("mingles", mingles, "Other flocks whose agents count as its neighbors, so that they make one school");
  table.group("newcomers", newcomers, "How those who are caught are replaced");
  table.check("guise",
              [this] { return needs().guise && !guise ? "is missing, and the change behavior needs it" : ""; });
  // Every pair of them is tested.
  table.check("count",
              [this] { return count > 2000 && needs().solid ? "must be 2000 at the most, with give_way" : ""; });
}

Needs FlockPlan::needs() const {
  Needs all;
  all.actions = {"path"};
  all.watch(mingles, Needs::Detail::members, place);
  for (const auto& behavior : behaviors) behavior->declare(all);
  return all;
}

std::unique_ptr<Population> FlockPlan::create(Key key) const { return std::make_unique<Flock>(*this, key); }

}  // namespace throng::sim
