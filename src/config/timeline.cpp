#include "config/timeline.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/parallel.h"
#include "base/text.h"
#include "config/faults.h"

namespace throng::config {
namespace {

using Ramp = Timeline::Ramp;

constexpr size_t any_rank = std::numeric_limits<size_t>::max();

std::pair<double, size_t> order_of(const Ramp& ramp) { return {ramp.change.at, ramp.rank}; }

template <typename Track>
auto first_from(Track& track, double time, size_t rank) {
  return std::ranges::partition_point(track, [&](const Ramp& ramp) { return order_of(ramp) < std::pair(time, rank); });
}

const Ramp* latest(const std::vector<Ramp>& track, double time, size_t rank = any_rank) {
  const auto next = first_from(track, time, rank);
  return next == track.begin() ? nullptr : &*std::prev(next);
}

}  // namespace

Timeline::Timeline(Node base, std::vector<Change> changes, Check check)
    : base_(std::move(base)), check_(std::move(check)) {
  check_(base_, {"", &settings_});
  std::ranges::stable_sort(changes, {}, &Change::at);
  Faults faults;
  for (Change& change : changes) faults.attempt([&] { change.key = settled_key(change); });
  faults.raise();
  std::map<std::string, size_t> counts;
  for (const Change& change : changes) ++counts[change.key];
  for (const auto& [key, count] : counts) tracks_[key].reserve(count);
  // A jump needs nothing from those before it, so a rehearsal's thousands of them are checked side by side.
  std::vector<Ramp*> jumps;
  const auto check_jumps = [&] {
    std::vector<std::exception_ptr> errors(jumps.size());
    parallel_for(jumps.size(), [&](size_t index) {
      try {
        jumps[index]->to = outcome_of(*jumps[index]);
      } catch (const InputError&) {
        errors[index] = std::current_exception();
      }
    });
    for (const std::exception_ptr& error : errors)
      if (error) faults.attempt([&] { std::rethrow_exception(error); });
    // A gradual change starts from where these left its parameter.
    faults.raise();
    jumps.clear();
  };
  for (Change& change : changes) {
    Track& track = tracks_[change.key];
    Ramp& ramp = track.emplace_back(Ramp{std::move(change), next_rank_++, {}, {}});
    if (ramp.change.over == 0) {
      jumps.push_back(&ramp);
      continue;
    }
    check_jumps();
    ramp.to = outcome_of(ramp);
    anchor(track, ramp.change.at);
  }
  check_jumps();
}

void Timeline::add(Change change) {
  change.key = settled_key(change);
  Ramp ramp{std::move(change), next_rank_++, {}, {}};
  ramp.to = outcome_of(ramp);
  const double time = ramp.change.at;
  Track& track = tracks_[ramp.change.key];
  const auto placed = track.insert(first_from(track, time, any_rank), std::move(ramp));
  try {
    anchor(track, time);
  } catch (const InputError&) {
    track.erase(placed);
    anchor(track, time);
    throw;
  }
}

void Timeline::withdraw(double from, const std::function<bool(const Place&)>& unwanted) {
  const auto goes = [&](const Ramp& ramp) { return unwanted(ramp.change.place); };
  std::vector<std::pair<Track*, double>> cuts;
  for (auto& [key, track] : tracks_) {
    const auto first = std::find_if(first_from(track, from, 0), track.end(), goes);
    if (first == track.end()) continue;
    cuts.emplace_back(&track, first->change.at);
    track.erase(std::remove_if(first, track.end(), goes), track.end());
  }
  for (const auto& [track, time] : cuts) anchor(*track, time);
}

std::string Timeline::settled_key(const Change& change) {
  auto known = settled_keys_.find(change.key);
  if (known == settled_keys_.end()) {
    Node tree = base_;
    const std::string key = assign(tree, change.key, change.value, change.place);
    const auto found = settings_.find(key);
    // The reader has better words for a misspelt key.
    if (found == settings_.end() || !found->second.cueable) check_(tree, {});
    if (found == settings_.end())
      change.place.fail(
          fmt::format("a cue cannot set {}: it must be one whole parameter that the scene has", change.key));
    if (!found->second.cueable)
      change.place.fail(fmt::format(
          "{} is fixed for the whole take; give it in the scene itself, or under a seed file's 'set', not in a cue",
          change.key));
    known = settled_keys_.emplace(change.key, key).first;
  }
  if (change.over > 0 && settings_.at(known->second).numbers.empty())
    change.place.fail(fmt::format("{} is not a number, so it cannot change 'over' a time", change.key));
  return known->second;
}

Setting Timeline::setting_in(const Node& tree, const std::string& key) const {
  Settings settings;
  check_(tree, {"", &settings, false, key});
  Setting& found = settings.at(key);
  found.legend = settings_.at(key).legend;
  return found;
}

Setting Timeline::outcome_of(const Ramp& ramp) const {
  Node tree = tree_before(ramp.change.at, ramp.rank);
  assign(tree, ramp.change.key, ramp.change.value, ramp.change.place);
  return setting_in(tree, ramp.change.key);
}

void Timeline::anchor(Track& track, double time) {
  for (auto ramp = first_from(track, time, 0); ramp != track.end(); ++ramp) {
    if (ramp->change.over > 0)
      ramp->from = setting_in(tree_before(ramp->change.at, ramp->rank), ramp->change.key).numbers;
  }
}

std::vector<double> Timeline::Ramp::numbers_at(double time) const {
  std::vector<double> numbers = to.numbers;
  if (time >= change.at + change.over) return numbers;
  const double share = (time - change.at) / change.over;
  for (size_t index = 0; index < numbers.size(); ++index) {
    const double value = from[index] + (to.numbers[index] - from[index]) * share;
    numbers[index] = to.whole ? std::round(value) : value;
  }
  return numbers;
}

Node Timeline::Ramp::value_at(double time) const {
  if (time >= change.at + change.over) return change.value;
  Node list;
  list.kind = Node::Kind::list;
  list.place = change.value.place;
  for (const double number : numbers_at(time))
    list.children.push_back(Node::scalar(fmt::format("{}", number), list.place));
  return list.children.size() == 1 ? list.children[0] : list;
}

Node Timeline::tree_before(double time, size_t rank) const {
  Node tree = base_;
  for (const auto& [key, track] : tracks_)
    if (const Ramp* ramp = latest(track, time, rank)) assign(tree, key, ramp->value_at(time), ramp->change.place);
  return tree;
}

Node Timeline::at(double time) const { return tree_before(time, any_rank); }

bool Timeline::changes_between(double earlier, double later) const {
  return std::ranges::any_of(tracks_, [&](const auto& entry) {
    const Ramp* ramp = latest(entry.second, later);
    return ramp != nullptr && ramp->change.at + ramp->change.over > earlier;
  });
}

Settings Timeline::changed_by(double time) const {
  Settings changed;
  for (const auto& [key, track] : tracks_)
    if (const Ramp* ramp = latest(track, time)) (changed[key] = ramp->to).numbers = ramp->numbers_at(time);
  return changed;
}

std::vector<std::reference_wrapper<const Ramp>> Timeline::ramps() const {
  std::vector<std::reference_wrapper<const Ramp>> all;
  for (const auto& [key, track] : tracks_) all.insert(all.end(), track.begin(), track.end());
  std::ranges::sort(all, {}, order_of);
  return all;
}

}  // namespace throng::config
