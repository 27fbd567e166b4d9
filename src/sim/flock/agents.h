#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/math.h"
#include "shape/terrain.h"
#include "sim/mind.h"
#include "sim/neighbor_grid.h"
#include "sim/trail.h"

namespace throng::sim {

// The widest vector that the kernels use. Arrays are padded by this, so a load may run past the last agent.
constexpr size_t most_lanes = 16;

struct VectorColumn {
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> z;

  Vec3 operator[](size_t index) const { return {x[index], y[index], z[index]}; }
  void set(size_t index, Vec3 value) {
    x[index] = value.x;
    y[index] = value.y;
    z[index] = value.z;
  }
  void resize(size_t count) {
    for (std::vector<float>* axis : {&x, &y, &z}) axis->resize(count);
  }
};

// The state of an agent that lands, merges, changes or multiplies. It is saved as its bytes.
struct Errand {
  // Its seat: which surface, which body or copy of that, and where on it.
  uint32_t surface = 0;
  uint32_t host = 0;
  shape::Terrain::Spot spot{};
  // Where that was in the scene at the end of the last step.
  Vec3 point{0};
  // Multiplies its size.
  float growth = 1;
  // As in an Agent, and the seconds for which it will go on changing.
  float guise = 0;
  float changing = 0;
  // For one who was born of another, the seconds that it has left; for any other, infinity.
  float life = infinity;
};

// A flock's whole state, an array for each quantity. The order changes every step; `id` says who is who.
struct Agents {
  size_t count = 0;
  std::vector<uint32_t> id;
  // The middle of the body, or with a trail its nose.
  VectorColumn position;
  // Unit vectors: the body's +Z and +X.
  VectorColumn heading;
  VectorColumn side;
  // The Stroke.
  std::vector<float> phase;
  std::vector<float> bend;
  // Inborn, from -1 to 1: how large and how fast this one is.
  std::vector<float> build;
  std::vector<float> pace;
  // These are empty unless the flock needs them.
  bool minded = false;
  bool trailing = false;
  bool busy = false;
  std::vector<Mind> mind;
  std::vector<Errand> errand;
  std::vector<Trail> trail;

  // `count` if it is gone.
  size_t index_of(uint32_t wanted) const { return std::find(id.data(), id.data() + count, wanted) - id.data(); }
  // Whether a surface or a form has it, so that it is not for obstacles to move.
  bool seated(size_t index) const { return busy && mind[index].mode >= Mode::alight; }
  Points points() const { return {position.x.data(), position.y.data(), position.z.data(), count}; }

  // Calls visit with the same array of each of the given Agents, for every array.
  template <typename Visit, typename... Same>
  static void for_each_column(const Visit& visit, Same&... agents) {
    visit(agents.id...);
    for (const auto vector : {&Agents::position, &Agents::heading, &Agents::side})
      for (const auto axis : {&VectorColumn::x, &VectorColumn::y, &VectorColumn::z}) visit((agents.*vector).*axis...);
    for (const auto scalar : {&Agents::phase, &Agents::bend, &Agents::build, &Agents::pace}) visit(agents.*scalar...);
    if ((agents.minded && ...)) visit(agents.mind...);
    if ((agents.busy && ...)) visit(agents.errand...);
    if ((agents.trailing && ...)) visit(agents.trail...);
  }

  void resize(size_t new_count) {
    count = new_count;
    for_each_column([&](auto& column) { column.resize(count + most_lanes); }, *this);
  }

  // Removes the rest, and keeps the order.
  template <typename Wanted>
  void keep(const Wanted& wanted) {
    std::vector<uint32_t> kept;
    for (uint32_t index = 0; index < count; ++index)
      if (wanted(index)) kept.push_back(index);
    for_each_column(
        [&](auto& column) {
          for (size_t index = 0; index < kept.size(); ++index) column[index] = column[kept[index]];
        },
        *this);
    resize(kept.size());
  }
};

}  // namespace throng::sim
