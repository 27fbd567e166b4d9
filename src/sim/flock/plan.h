#pragma once

#include "sim/flock/behavior.h"
#include "sim/flock/start.h"
#include "sim/population.h"

namespace throng::sim {

struct FlockPlan final : PopulationPlan {
  // How those who are caught are replaced.
  struct Newcomers {
    float rate = 50;
    float distance = 45;

    void describe(config::Table& table);
  };

  config::Place place;
  int count = 100;
  std::shared_ptr<const Start> start;
  float speed = 1;
  float speed_spread = 0.1F;
  float size_spread = 0.15F;
  float acceleration = 8;
  float turn_rate = 120;
  float error = 3;
  float level = 0.1F;
  float bank = 1;
  std::vector<std::shared_ptr<const Behavior>> behaviors;
  std::vector<std::string> mingles;
  Newcomers newcomers;

  void describe(config::Table& table) override;
  Needs needs() const override;
  std::unique_ptr<Population> create(Key key) const override;
};

}  // namespace throng::sim
