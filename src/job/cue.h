#pragma once

#include "config/table.h"
#include "config/timeline.h"
#include "sim/company.h"

namespace throng::job {

// Something that happens at a time.
struct Cue {
  enum class Action { set, lunge, spawn, sibling, group, lift, feed, goal, path, visit, touch, leave };

  config::Place place;
  double at = 0;
  Action action = Action::set;
  config::Node key;
  config::Node value;
  double over = 0;
  std::string who;
  // Its kind is filled in.
  sim::Action act;

  void describe(config::Table& table);
  // All that a population is told.
  std::string act_text() const;
  // Whether, with no `who`, it is for every population that can do it.
  bool for_all() const { return action == Action::feed || action == Action::goal; }
  bool for_audience() const { return action >= Action::visit; }
  config::Change change() const { return {at, over, key.text, key.place, value}; }
};

}  // namespace throng::job
