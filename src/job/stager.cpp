#include "job/stager.h"

#include "stage/specks.h"

namespace throng::job {

Stager::Stager(const Take& take) {
  for (const auto& prop : take.scene().props) props_.push_back({prop.name, stage::LoadedProp(prop.value)});
  for (const auto& population : take.scene().world.populations)
    bodies_.push_back(std::make_shared<shape::Body>(population.value->body->build()));
}

void Stager::add_meshes(Recipe& recipe) const {
  for (const auto& prop : props_)
    recipe.put(fmt::format("props.{} mesh", prop.name), hash_text(prop.value.mesh_hash()));
}

stage::Snapshot Stager::snapshot(const Scene& scene, int64_t frame, Player& player) const {
  const double open = scene.fps.time_of(frame);
  const double close = std::lerp(open, scene.fps.time_of(frame + 1), static_cast<double>(scene.camera.shutter));
  stage::Snapshot snapshot{open, scene.camera, scene.environment, {}};
  const std::vector<std::vector<sim::Agent>> at_open = player.agents_at(open);
  const std::vector<std::vector<sim::Agent>> at_close = player.agents_at(close);
  for (size_t index = 0; index < bodies_.size(); ++index)
    snapshot.batches.push_back({bodies_[index], *scene.world.populations[index].value->material,
                                sim::instances(at_open[index], at_close[index])});
  for (size_t index = 0; index < props_.size(); ++index)
    snapshot.batches.push_back(props_[index].value.batch(scene.props[index].value));
  if (scene.environment.water)
    snapshot.batches.push_back(stage::specks(*scene.environment.water, scene.camera.position, open, close));
  return snapshot;
}

}  // namespace throng::job
