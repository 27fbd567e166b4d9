#pragma once

#include "job/player.h"

namespace throng::job {

// Makes each frame's Snapshot from the simulation and the scene's look.
class Stager {
 public:
  // Reads the models' files. Throws InputError.
  explicit Stager(const Take& take);

  // `scene` is the take's scene at this frame. Frames must not go backward.
  stage::Snapshot snapshot(const Scene& scene, int64_t frame, Player& player) const;
  // A model may draw on further files, so this adds what each came to.
  void add_models(const Scene& scene, Recipe& recipe) const;

 private:
  std::vector<config::Named<stage::LoadedProp>> props_;
  std::vector<std::shared_ptr<const shape::Body>> bodies_;
};

}  // namespace throng::job
