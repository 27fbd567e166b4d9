#pragma once

#include "base/lists.h"
#include "shape/character/dna.h"
#include "sim/population.h"

namespace throng::sim {

// A kind of company that enters, and stays, together.
struct PartyPlan {
  float weight = 1;
  Int2 adults{1};
  Int2 children{0};
  float mutation = 0.15F;
  bool same_colors = false;
  float spacing = 0.15F;
  float lean = 0;

  void describe(config::Table& table);
};

using Pins = std::vector<config::Named<shape::Dna>>;

struct ProcessionPlan final : PopulationPlan {
  struct Belt {
    enum class Toward { right, left };

    Vec3 center{0};
    float length = 20;
    Toward toward = Toward::right;
    float speed = 0.6F;
    float width = 1.6F;
    float slats = 0.25F;
    Rgb color{0.5F};
    Rgb other{0.42F};

    void describe(config::Table& table);
    float way() const { return toward == Toward::right ? 1 : -1; }
    // From the simulation's plane, in which the belt runs along +X and its middle is the origin.
    Vec3 to_scene(Vec2 point) const { return center + Vec3(way() * point.x, point.y, 0); }
  };
  struct Flow {
    bool automatic = true;
    float gap = 1;
    float restlessness = 1;
    float ceiling = 10;

    void describe(config::Table& table);
  };

  Belt belt;
  Flow flow;
  std::vector<config::Named<PartyPlan>> groups;
  Pins characters;

  void describe(config::Table& table) override;
  Needs needs() const override;
  std::string fault_in(const Action& action, const std::optional<Box>& tank) const override;
  std::unique_ptr<Population> create(Key key) const override;
};

// The size of the list if the name is not in it.
template <typename T>
size_t index_of(const std::vector<config::Named<T>>& list, const std::string& name) {
  return position_in(list, name, &config::Named<T>::name);
}

}  // namespace throng::sim
