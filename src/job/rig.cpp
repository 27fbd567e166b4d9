#include "job/rig.h"

namespace throng::job {

Rig::Rig(const Scene& scene)
    : follow_(scene.camera.follow),
      step_rate_(scene.world.step_rate),
      positions_(step_rate_),
      headings_(step_rate_),
      velocities_(step_rate_) {
  if (follow_) steps_needed_ = static_cast<int64_t>(scene.camera.smoothing * step_rate_) + 3;
}

void Rig::forget() { positions_ = headings_ = velocities_ = sim::Steadier(step_rate_); }

void Rig::watch(const sim::World& world) {
  if (!follow_) return;
  const size_t index = world.company().index_of(follow_->population);
  // If the creature is caught, the camera drifts over to the rest.
  const std::optional<sim::Agent> agent = world.populations()[index].value->member(static_cast<uint32_t>(follow_->id));
  positions_.add(agent ? agent->pose.placement.position : world.company().all[index].center);
  headings_.add(agent ? agent->pose.placement.rotation * Vec3(0, 0, 1) : Vec3(0, 0, 1));
  velocities_.add(agent ? agent->velocity : Vec3(0));
}

stage::Camera Rig::camera(const stage::CameraPlan& plan, const sim::World& world, double time) const {
  stage::Camera camera = plan.at(time);
  const float share = world.share_at(time);
  shape::Placement mount;
  if (plan.track) mount.position = world.company().named(*plan.track).centers.mean(plan.smoothing, share);
  if (follow_) {
    // A mean lags by half its span, which the velocity makes up. The turn is slower, and level.
    const float brief = std::min(plan.smoothing, 1.0F);
    mount.position = positions_.mean(brief, share) + velocities_.mean(brief, share) * (0.5F * brief);
    // As angles that never wrap round, since the mean of a circling creature's headings is nothing.
    const sim::Steadier yaws = headings_.changed(Vec3(0), [](Vec3 heading, Vec3 later) {
      return Vec3(later.x + std::remainder(std::atan2(heading.x, heading.z) - later.x, 2 * pi));
    });
    mount.rotation = glm::angleAxis(yaws.mean(plan.smoothing, share).x, world_up);
  }
  if (camera.look_at) camera.look_at = mount.apply(*camera.look_at);
  camera.position = mount.apply(camera.position);
  if (plan.highest) {
    // A soft minimum, half a metre wide.
    const float over = camera.position.y - *plan.highest;
    const Vec3 drop = world_up * (0.5F * (over + std::sqrt(over * over + 0.25F)));
    camera.position -= drop;
    if (camera.look_at) *camera.look_at -= drop;
  }
  return camera;
}

}  // namespace throng::job
