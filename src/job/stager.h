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
  // What is made once for a body and its material.
  struct Looks {
    // Null if each agent has its own.
    std::shared_ptr<const shape::Body> body;
    std::shared_ptr<const shape::Finish> pictures;
  };

  std::vector<stage::Batch> creatures(const Scene& scene, size_t population, const std::vector<sim::Agent>& open,
                                      const std::vector<sim::Agent>& close) const;

  std::vector<config::Named<stage::LoadedProp>> props_;
  // By population: its own, and those of its guise.
  std::vector<std::array<Looks, 2>> looks_;
};

}  // namespace throng::job
