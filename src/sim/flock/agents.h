#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/math.h"
#include "sim/neighbor_grid.h"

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
};

// A flock's whole state, an array for each quantity. The order changes every step; `id` says who is who.
struct Agents {
  size_t count = 0;
  std::vector<uint32_t> id;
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

  Points points() const { return {position.x.data(), position.y.data(), position.z.data(), count}; }

  // Calls visit with the same array of each of the given Agents, for every array.
  template <typename Visit, typename... Same>
  static void for_each_column(const Visit& visit, Same&... agents) {
    visit(agents.id...);
    for (const auto vector : {&Agents::position, &Agents::heading, &Agents::side})
      for (const auto axis : {&VectorColumn::x, &VectorColumn::y, &VectorColumn::z}) visit((agents.*vector).*axis...);
    for (const auto scalar : {&Agents::phase, &Agents::bend, &Agents::build, &Agents::pace}) visit(agents.*scalar...);
  }

  void resize(size_t new_count) {
    count = new_count;
    for_each_column([&](auto& column) { column.resize(count + most_lanes); }, *this);
  }
};

}  // namespace throng::sim
