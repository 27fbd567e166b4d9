#include "config/timeline.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace throng::config {

Timeline::Timeline(Node base, std::vector<Change> changes, const Check& check) : base_(std::move(base)) {
  const auto settings_of = [&](const Node& tree) {
    Settings settings;
    check(tree, {"", &settings});
    return settings;
  };
  settings_ = settings_of(base_);
  std::stable_sort(changes.begin(), changes.end(), [](const Change& a, const Change& b) { return a.at < b.at; });
  for (Change& change : changes) {
    Node tree = at(change.at);
    const Settings before = settings_of(tree);
    const std::string written = std::exchange(change.key, assign(tree, change.key, change.value, change.place));
    const Settings after = settings_of(tree);
    const auto from = before.find(change.key);
    if (from == before.end())
      change.place.fail(fmt::format("a cue cannot set {}: it must be one whole parameter that the scene has", written));
    if (!from->second.cueable)
      change.place.fail(fmt::format("{} is fixed for the whole take; give it under 'set', not in a cue", written));
    if (change.over > 0 && from->second.numbers.empty())
      change.place.fail(fmt::format("{} is not a number, so it cannot change 'over' a time", written));
    const Setting& to = after.at(change.key);
    ramps_.push_back({std::move(change), from->second, to});
  }
}

Node Timeline::Ramp::value_at(double time) const {
  if (time >= change.at + change.over) return change.value;
  const double share = (time - change.at) / change.over;
  Node list;
  list.kind = Node::Kind::list;
  list.place = change.value.place;
  for (size_t index = 0; index < to.numbers.size(); ++index) {
    const double value = from.numbers[index] + (to.numbers[index] - from.numbers[index]) * share;
    list.children.push_back(Node::scalar(fmt::format("{}", to.whole ? std::round(value) : value), list.place));
  }
  return list.children.size() == 1 ? list.children[0] : list;
}

Node Timeline::at(double time) const {
  std::map<std::string_view, const Ramp*> latest;
  for (const Ramp& ramp : ramps_)
    if (ramp.change.at <= time) latest[ramp.change.key] = &ramp;
  Node tree = base_;
  for (const auto& [key, ramp] : latest) assign(tree, key, ramp->value_at(time), ramp->change.place);
  return tree;
}

bool Timeline::changes_between(double earlier, double later) const {
  return std::any_of(ramps_.begin(), ramps_.end(), [&](const Ramp& ramp) {
    return ramp.change.at <= later && ramp.change.at + ramp.change.over > earlier;
  });
}

}  // namespace throng::config
