#include "job/stager.h"

#include "base/lists.h"
#include "base/parallel.h"
#include "stage/specks.h"
#include "stage/swell.h"

namespace throng::job {
namespace {

// The simulation's sea is flat. The waves lift what is at the surface, and less what is under or over it.
void ride_swell(std::span<stage::Batch> batches, const stage::Water& water, double time) {
  const stage::Swell swell(water, time);
  const float reach = 2 + 4 * swell.reach();
  for (stage::Batch& batch : batches) {
    for (stage::Instance& instance : batch.instances) {
      const Vec3 position = instance.open.placement.position;
      const float share = smoothstep(reach, 0, std::abs(position.y - water.surface));
      if (share == 0) continue;
      const float lift = share * swell.at({position.x, position.z}).x;
      instance.open.placement.position.y += lift;
      instance.close.placement.position.y += lift;
    }
  }
}

// Those within twice the clearance are moved outward, the less the further they are.
void keep_off_lens(std::span<stage::Batch> batches, Vec3 eye, float clearance) {
  for (stage::Batch& batch : batches) {
    for (stage::Instance& instance : batch.instances) {
      const Vec3 offset = instance.open.placement.position - eye;
      const Vec3 nudge =
          normalize_or(offset, world_up) * (clearance * square(saturate(1 - 0.5F * glm::length(offset) / clearance)));
      instance.open.placement.position += nudge;
      instance.close.placement.position += nudge;
    }
  }
}

// The take's scene at recent moments, each read once.
class PastScenes {
 public:
  explicit PastScenes(const Take& take) : take_(take) {}

  std::vector<stage::ThinMoment> thinning(const Scene& now, size_t population, double time) {
    const auto thin_in = [&](const Scene& scene) { return scene.world.populations[population].value->thin; };
    const std::vector<std::pair<double, float>> moments = stage::fade_moments(time, thin_in(now).fade);
    if (!take_.changes_between(moments.back().first, time)) return {{thin_in(now), 1}};
    std::vector<stage::ThinMoment> all;
    for (const auto& [then, weight] : moments) {
      if (!scenes_.contains(then)) scenes_[then] = take_.scene_at(then);
      all.push_back({thin_in(scenes_[then]), weight});
    }
    return all;
  }

 private:
  const Take& take_;
  std::map<double, Scene> scenes_;
};

}  // namespace

Stager::Stager(const Take& take) {
  const stage::Props& props = take.scene().world.props;
  for (const auto& prop : props) props_.push_back({prop.name, stage::LoadedProp(prop.value, props)});
  const auto looks_of = [](const auto& plan) {
    return Looks{plan.body ? std::make_shared<shape::Body>(plan.body->build()) : nullptr,
                 plan.material->load_pictures()};
  };
  for (const auto& [name, plan] : take.scene().world.populations)
    looks_.push_back({looks_of(*plan), plan->guise ? looks_of(*plan->guise) : Looks{}});
}

std::vector<stage::Batch> Stager::creatures(const Scene& scene, size_t population, const std::vector<sim::Agent>& open,
                                            const std::vector<sim::Agent>& close) const {
  const auto& [name, plan] = scene.world.populations[population];
  const bool changes = plan->needs().errand;
  std::vector<stage::Batch> all;
  for (size_t guise = 0; guise < (plan->guise && changes ? 2U : 1U); ++guise) {
    stage::Material material = guise == 0 ? *plan->material : *plan->guise->material;
    material.dyes = plan->palette;
    material.pictures = looks_[population][guise].pictures;
    const auto& body = looks_[population][guise].body;
    append(all, changes
                    ? sim::batches(body, material, sim::in_guise(open, guise == 1), sim::in_guise(close, guise == 1))
                    : sim::batches(body, material, open, close));
  }
  if (scene.world.ridden(name)) all.at(0).ridden = true;
  // A body and its guise, or a character and its hair, take turns.
  for (size_t index = 0; index < all.size(); ++index) {
    all[index].population = static_cast<uint32_t>(population);
    all[index].series = static_cast<uint32_t>(2 * population + index % 2);
  }
  return all;
}

void Stager::add_models(const Scene& scene, Recipe& recipe) const {
  for (size_t index = 0; index < props_.size(); ++index)
    if (scene.world.props[index].value.model)
      recipe.put(fmt::format("props.{} mesh", props_[index].name), hash_text(props_[index].value.body().hash()));
  for (size_t index = 0; index < looks_.size(); ++index) {
    const auto& [name, plan] = scene.world.populations[index];
    if (plan->body && plan->body->imported())
      recipe.put(fmt::format("populations.{} mesh", name), hash_text(looks_[index][0].body->hash()));
    if (plan->guise && plan->guise->body->imported())
      recipe.put(fmt::format("populations.{}.guise mesh", name), hash_text(looks_[index][1].body->hash()));
  }
}

stage::Snapshot Stager::snapshot(const Scene& scene, int64_t frame, Player& player) const {
  const sim::World& world = player.world();
  const std::optional<stage::Water>& water = scene.environment.water;
  const double open = scene.fps.time_of(frame);
  const double close = std::lerp(open, scene.fps.time_of(frame + 1), static_cast<double>(scene.camera.shutter));
  const std::vector<std::vector<sim::Agent>> at_open = player.agents_at(open);
  stage::Snapshot snapshot{open, player.rig().camera(scene.camera, world, open), scene.environment, {}};
  std::vector<stage::Batch> fittings;
  for (const auto& population : world.populations()) {
    append(fittings, population.value->fittings(world.share_at(open)));
    if (scene.render.debug) population.value->sketch(world.share_at(open), snapshot.sketch);
  }
  const std::vector<std::vector<sim::Agent>> later = close > open ? player.agents_at(close) : decltype(later)();
  const std::vector<std::vector<sim::Agent>>& at_close = close > open ? later : at_open;
  PastScenes past(player.take());
  for (size_t index = 0; index < looks_.size(); ++index) {
    std::vector<stage::Batch> batches = creatures(scene, index, at_open[index], at_close[index]);
    stage::thin_out(batches, past.thinning(scene, index, open), snapshot.camera);
    append(snapshot.batches, std::move(batches));
  }
  if (scene.camera.clearance > 0) keep_off_lens(snapshot.batches, snapshot.camera.position, scene.camera.clearance);
  const size_t creature_batches = snapshot.batches.size();
  if (water) {
    std::vector<stage::Puff> puffs;
    for (const sim::Presence& presence : world.company().all)
      puffs.insert(puffs.end(), presence.puffs.begin(), presence.puffs.end());
    const double now = world.time_of(world.next_step());
    append(snapshot.batches,
           stage::bubbles(puffs, {open - now, close - now}, water->surface, snapshot.camera.position));
    ride_swell(snapshot.batches, *water, open);
    snapshot.batches.push_back(stage::specks(*water, snapshot.camera.position, open, close));
  }
  append(snapshot.batches, std::move(fittings));
  if (const std::optional<stage::Tank>& tank = scene.environment.tank)
    snapshot.batches.push_back(stage::bubbles(*tank, snapshot.camera.position, open, close));
  std::vector<stage::Batch> props(props_.size());
  parallel_for(props.size(),
               [&](size_t index) { props[index] = props_[index].value.batch(scene.world.props[index].value, open); });
  append(snapshot.batches, std::move(props));
  for (size_t index = creature_batches; index < snapshot.batches.size(); ++index)
    snapshot.batches[index].series = static_cast<uint32_t>(2 * looks_.size() + index - creature_batches);

  // With the plan as it was at the opening, so that a cue which cuts the camera to another place leaves no blur.
  const Vec3 travel = player.rig().camera(scene.camera, world, close).position - snapshot.camera.position;
  for (stage::Batch& batch : snapshot.batches)
    for (stage::Instance& instance : batch.instances) instance.close.placement.position -= travel;
  return snapshot;
}

}  // namespace throng::job
