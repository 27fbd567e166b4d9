#include "job/cue.h"

namespace throng::job {
namespace {

const std::vector<std::string> action_names{"set",  "lunge", "spawn", "sibling", "group", "lift",
                                            "feed", "goal",  "path",  "visit",   "touch", "leave"};
// By action, the keys that it takes besides `at` and `do`.
const std::vector<std::vector<std::string>> action_keys{{"key", "value", "over"},
                                                        {"who"},
                                                        {"who", "name", "x"},
                                                        {"who", "name", "id", "x", "mutation"},
                                                        {"who", "name", "x"},
                                                        {"who", "name", "id", "x"},
                                                        {"who", "position"},
                                                        {"who", "position"},
                                                        {"who", "id", "through"},
                                                        {"id", "position"},
                                                        {"position"},
                                                        {"id"}};

std::string fault_in_keys(const Cue& cue) {
  const std::vector<std::string>& taken = action_keys.at(static_cast<size_t>(cue.action));
  const std::vector<std::pair<std::string, bool>> given{{"key", !cue.key.key.empty()},
                                                        {"value", !cue.value.key.empty()},
                                                        {"over", cue.over > 0},
                                                        {"who", !cue.who.empty()},
                                                        {"name", !cue.act.name.empty()},
                                                        {"id", cue.act.id.has_value()},
                                                        {"x", cue.act.x.has_value()},
                                                        {"mutation", cue.act.mutation.has_value()},
                                                        {"position", cue.act.position.has_value()},
                                                        {"through", !cue.act.through.empty()}};
  for (const auto& [key, present] : given)
    if (present && !std::ranges::contains(taken, key))
      return fmt::format("is {}, which takes no {}, only {}", cue.act.kind, key, join(taken));
  for (const auto& [key, present] : given)
    if (cue.for_audience() && !present && std::ranges::contains(taken, key))
      return fmt::format("is {}, which needs its {}", cue.act.kind, key);
  if (cue.action == Cue::Action::path && cue.act.through.empty()) return "is path, which needs waypoints to go through";
  const bool by_place = cue.action == Cue::Action::lift && cue.act.x;
  if ((cue.act.id && !cue.act.name.empty()) || (by_place && (cue.act.id || !cue.act.name.empty())))
    return fmt::format("is {}, which picks its character in one way only", cue.act.kind);
  return cue.action == Cue::Action::set && !(given[0].second && given[1].second)
             ? "is set, which takes a key and a value"
             : "";
}

}  // namespace

void Cue::describe(config::Table& table) {
  table.note_place(place);
  table.add("at", at, "When it happens, counted from frame 0").range(0, 1e7).unit("s").required();
  table
      .choice("do", action, action_names,
              "What happens: set changes a parameter; lunge and goal are for a flock that lunges or has a route; feed "
              "is for a tank; path is for a flock or a tank; visit, touch and leave are for the audience; the rest are "
              "for a procession")
      .required();
  table.add("key", key, "For set: the dotted key of a parameter that a cue may change");
  table.add("value", value, "Its new value");
  table.add("over", over, "Time taken to get there, in a straight line").range(0, 1e7).unit("s");
  table.add("who", who, "For any other: the population that does it")
      .by_default("the only one that can, or for feed and goal all");
  table.add("name", act.name, "A pinned character; or for group, a group, which is otherwise picked by weight");
  table.add("id", act.id, "The visitor; the character to lift, or to make a sibling of; or the creature on a path")
      .range(0, 2e9);
  table.add("x", act.x, "Where on the belt to float down, or to lift the nearest").range(-1e5, 1e5).unit("m");
  table.add("mutation", act.mutation, "For sibling: as in a group").range(0.01, 1).by_default("0.1");
  table
      .add("position", act.position,
           "Where the flakes appear or the goal is; or in the room, where a visitor goes or touches")
      .range(-1e5, 1e5)
      .unit("m")
      .by_default("the middle of the surface; a random goal");
  table.group("through", act.through, "For path: the waypoints, for the creature or with no id for the flock's center");
  table.check("through", [this] {
    double last = at;
    for (const sim::Waypoint& waypoint : act.through)
      if (waypoint.at <= std::exchange(last, waypoint.at)) return "must be in order of time, and later than the cue";
    return "";
  });
  table.check("do", [this] {
    act.kind = action_names.at(static_cast<size_t>(action));
    return fault_in_keys(*this);
  });
}

std::string Cue::act_text() const {
  const auto part = [](std::string_view word, const auto& given) {
    return given ? fmt::format(" {} {}", word, *given) : "";
  };
  const auto point = [](Vec3 position) { return fmt::format("[{}, {}, {}]", position.x, position.y, position.z); };
  std::string where = act.position ? " at " + point(*act.position) : "";
  for (const sim::Waypoint& waypoint : act.through)
    where += fmt::format(" through {} at {} s", point(waypoint.position), waypoint.at);
  return fmt::format("{} of {}{}{}{}{}{}{}", act.kind, who, act.name.empty() ? "" : " named ", act.name,
                     part("id", act.id), part("x", act.x), part("mutation", act.mutation), where);
}

}  // namespace throng::job
