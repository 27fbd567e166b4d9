#include "sim/flock/flock.h"

// How a flock answers path cues.
namespace throng::sim {
namespace {

// A school can make this share of its members' speed and still be a school.
constexpr float best_headway = 0.7F;

Vec3 velocity_wanted(const Lead& lead, Vec3 position) {
  return lead.velocity + (lead.position - position) / (2 * lead.foresight);
}

}  // namespace

std::optional<Footing> Flock::footing(std::optional<uint32_t> id) const {
  if (!id) {
    if (now_.count == 0) return std::nullopt;
    glm::dvec3 sum(0);
    for (size_t index = 0; index < now_.count; ++index) sum += velocity_of(index);
    return Footing{extent_of(now_.points()).centroid, sum / static_cast<double>(now_.count)};
  }
  const size_t index = now_.index_of(*id);
  if (index == now_.count) return std::nullopt;
  const float length = spine_.length * size_of(index);
  return Footing{now_.position[index], velocity_of(index), plan_.speed,
                 std::clamp(plan_.speed / (radians(plan_.turn_rate) + 1e-6F), 0.5F * length, 1000 * length),
                 now_.trailing ? 0.5F * length : 0};
}

// All lean the way that the center must go. What that leaves undone, a gentle current does.
Vec3 Flock::lead_all(const Lead& lead, const FlockView& view, Steering& steering) const {
  const Vec3 wanted = velocity_wanted(lead, view.centroid) / std::max(plan_.speed, 1e-3F);
  const float effort = std::max(1.0F, glm::length(wanted) / best_headway);
  for (size_t agent = steering.begin; agent < steering.end; ++agent) {
    steering.overrule(agent, wanted * (1.4F / effort), 0.5F);
    steering.pace(agent, effort * steering.effort_of(agent), effort * steering.agility_of(agent));
  }
  return (lead.position - view.centroid) * (1.5F * view.seconds / lead.foresight);
}

void Flock::lead_one(const Lead& lead, size_t agent, Steering& steering) const {
  const Vec3 position = before_.position[agent];
  const Vec3 heading = before_.heading[agent];
  const Vec3 way = normalize_or(lead.ahead - position, heading);
  const float speed = std::max(plan_.speed * (1 + before_.pace[agent] * plan_.speed_spread), 1e-3F);
  const float effort = std::max(0.02F, glm::dot(velocity_wanted(lead, position), heading) / speed);
  const float turning = 3 * glm::length(way - heading) / lead.foresight;
  steering.overrule(agent, way / Vec3(1, std::max(1 - plan_.level, 0.05F), 1), 1);
  steering.pace(agent, effort, std::max(1.0F, turning / (radians(plan_.turn_rate) + 1e-6F)));
  if (!now_.minded) return;
  // Whatever its behaviors have just begun comes to nothing.
  steering.minds[agent].enter(Mode::cruise);
  steering.minds[agent].effort = effort;
  std::erase_if(steering.deeds.events, [&](const Event& event) { return event.id == *lead.id; });
}

Vec3 Flock::follow_leads(const FlockView& view, Steering& steering) const {
  Vec3 drift(0);
  for (const Lead& lead : view.self.leads)
    if (!lead.id) drift = lead_all(lead, view, steering);
  for (const Lead& lead : view.self.leads)
    for (size_t agent = steering.begin; agent < steering.end && lead.id; ++agent)
      if (before_.id[agent] == *lead.id) lead_one(lead, agent, steering);
  return drift;
}

}  // namespace throng::sim
