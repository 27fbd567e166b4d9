#pragma once

#include "shape/collider.h"
#include "stage/snapshot.h"

namespace throng::stage {

// Hides some of a population, in the picture alone.
struct Thin {
  enum class Axes { scene, camera };

  float share = 0;
  // Null for everywhere.
  std::shared_ptr<const shape::Collider> region;
  Axes axes = Axes::scene;
  float border = 1;
  float fade = 1;

  void describe(config::Table& table);
};

// As it stood at a recent moment, and that moment's part in the present. The parts sum to one.
struct ThinMoment {
  Thin thin;
  float weight;
};

// The times, none later than the given one, that its fade looks back to, and their weights. They lie on a fixed grid,
// and the weights change smoothly, so that a body shrinks evenly however suddenly a cue hides it.
std::vector<std::pair<double, float>> fade_moments(double time, float fade);

// Shrinks each body by how far it is hidden, and removes those of which nothing is left.
void thin_out(std::vector<Batch>& batches, std::span<const ThinMoment> moments, const Camera& camera);

}  // namespace throng::stage
