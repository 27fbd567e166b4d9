#pragma once

#include "shape/flex.h"
#include "sim/population.h"

namespace throng::sim {

struct TankPlan final : PopulationPlan {
  // How often each is chosen, beside the others.
  struct Minds {
    float cruise = 4;
    float hover = 1;
    float shoal = 0;
    float dart = 0.2F;
    float graze = 0;

    void describe(config::Table& table);
  };
  struct Home {
    Vec3 center{0};
    Vec3 size{1};

    void describe(config::Table& table);
  };
  struct Place {
    Vec3 position{0};
    float heading = 0;
    std::optional<Vec3> goal;

    void describe(config::Table& table);
  };

  config::Place place;
  int count = 6;
  float size_spread = 0.12F;
  float speed = 0.7F;
  float dart_speed = 4;
  float coast = 0.3F;
  float foresight = 1.3F;
  Minds minds;
  shape::Turning turning;
  std::optional<Home> home;
  std::vector<Place> places;

  void describe(config::Table& table) override;
  Needs needs() const override;
  std::string fault_in(const Action& action, const std::optional<Box>& tank) const override;
  std::unique_ptr<Population> create(Key key) const override;
};

}  // namespace throng::sim
