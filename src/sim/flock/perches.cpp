#include "sim/flock/perches.h"

#include "base/parallel.h"
#include "shape/import/import.h"

namespace throng::sim {

const Perches::Surface& Perches::surface(uint32_t number, const std::function<shape::Body()>& build) {
  if (!surfaces_.contains(number)) {
    shape::Body body = build();
    shape::Terrain terrain(body.mesh);
    const Box bounds = body.mesh.bounds();
    surfaces_.emplace(number, Surface{std::move(body), std::move(terrain), bounds});
  }
  return surfaces_.at(number);
}

void Perches::add(uint32_t number, uint32_t host, const shape::Placement& placement) {
  const Surface& own = surfaces_.at(number);
  all_.push_back({number,
                  host,
                  &own.terrain,
                  placement,
                  {},
                  placement.apply(own.bounds.center()),
                  0.5F * glm::length(own.bounds.size()) * placement.scale});
}

void Perches::refresh(const Company& company, const std::vector<std::string>& props,
                      const std::vector<std::string>& bodies, int64_t step) {
  const bool fresh = std::exchange(step_, step) != step;
  const auto first_prop = static_cast<uint32_t>(bodies.size());
  std::erase_if(all_, [&](const Perch& perch) { return fresh || perch.surface >= first_prop; });
  std::vector<const stage::Pose*> poses;
  for (uint32_t number = 0; number < first_prop && fresh; ++number) {
    const Presence& hosts = company.named(bodies[number]);
    surface(number, [&] { return hosts.body->build(); });
    for (const auto& host : hosts.poses) {
      add(number, host.first, host.second.placement);
      poses.push_back(&host.second);
    }
  }
  parallel_for(poses.size(), [&](size_t index) {
    const shape::Body& body = surfaces_.at(all_[index].surface).body;
    const stage::Pose& pose = *poses[index];
    if (body.spine)
      all_[index].posed = body.pose(body.mesh, pose.stroke, pose.posture ? *pose.posture : shape::Posture{});
  });
  for (const Scenery::Piece* piece : company.scenery.named(props)) {
    const stage::Prop& prop = company.scenery.props()[piece->prop].value;
    surface(first_prop + piece->prop, [&] {
      return prop.model ? shape::import_prop(*prop.model, shape::Wanted::shape) : prop.fixture->build(0);
    });
    add(first_prop + piece->prop, piece->copy, piece->placement);
  }
}

const Perch* Perches::find(const Errand& errand) const {
  const auto found = std::ranges::partition_point(all_, [&](const Perch& perch) {
    return std::pair(perch.surface, perch.host) < std::pair(errand.surface, errand.host);
  });
  return found != all_.end() && found->surface == errand.surface && found->host == errand.host ? &*found : nullptr;
}

}  // namespace throng::sim
