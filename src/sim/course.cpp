#include "sim/course.h"

namespace throng::sim {
namespace {

// With room to turn, and at a little under its usual speed.
bool has_time_in_hand(const Footing& footing, Vec3 goal, float seconds) {
  const Vec3 way = goal - footing.position;
  const float astray = 1 - glm::dot(normalize_or(way, Vec3(0)), normalize_or(footing.velocity, Vec3(0)));
  return glm::length(way) + footing.overhang + footing.turning_radius * (4 + 1.6F * astray) <
         0.9F * footing.cruising_speed * seconds;
}

}  // namespace

void Waypoint::describe(config::Table& table) {
  table.add("at", at, "When it is there, counted from frame 0").range(0, 1e7).unit("s").required();
  table.position("position", position, "Of the middle of its body, or the center of the flock").required();
}

Course::Course(size_t population, const Action& path, size_t count)
    : population_(static_cast<uint32_t>(population)),
      id_(path.id ? static_cast<uint32_t>(*path.id) : whole_flock),
      waypoints_(path.through) {
  if (!path.id && count == 1) id_ = 0;
}

Course::Course(ByteReader& in) : population_(in.get<uint32_t>()), id_(in.get<uint32_t>()) {
  for (auto left = in.get<uint32_t>(); left > 0; --left) waypoints_.push_back({in.get<double>(), in.get<Vec3>()});
  if (in.get<uint8_t>() != 0) leg_ = in.get<Leg>();
  began_ = in.get<double>();
  aim_ = std::min<uint32_t>(in.get<uint32_t>(), waypoints_.size() - 1);
}

void Course::save(ByteWriter& out) const {
  out.put(population_);
  out.put(id_);
  out.put(static_cast<uint32_t>(waypoints_.size()));
  for (const Waypoint& waypoint : waypoints_) {
    out.put(waypoint.at);
    out.put(waypoint.position);
  }
  out.put(static_cast<uint8_t>(leg_.has_value()));
  if (leg_) out.put(*leg_);
  out.put(began_);
  out.put(aim_);
}

void Course::set_out(Footing footing, double time) {
  if (leg_) footing.velocity = leg_->final_velocity();
  const Waypoint& next = waypoints_[aim_];
  Leg::Goal goal{next.position, static_cast<float>(next.at - time), {}};
  // A creature's first leg may be a roundabout one, so it arrives lined up with its second.
  const bool roundabout = !leg_ && footing.cruising_speed > 0;
  if (aim_ + 1 < waypoints_.size()) {
    const Waypoint& last = waypoints_[aim_ + 1];
    const Vec3 after = (last.position - next.position) / static_cast<float>(last.at - next.at);
    goal.onward = roundabout ? after : 0.5F * ((next.position - footing.position) / goal.seconds + after);
    if (length_squared(*goal.onward) < square(0.1F * footing.cruising_speed)) goal.onward.reset();
  }
  if (aim_ > 0) goal.steady = static_cast<float>(std::max(0.0, waypoints_[aim_ - 1].at - time));
  const float speed = goal.onward ? glm::length(*goal.onward) : footing.cruising_speed;
  goal.seconds -= std::min(footing.overhang / (speed + 1e-9F), 0.8F * goal.seconds);
  leg_ = Leg(footing, goal, roundabout);
  began_ = time;
}

std::optional<Lead> Course::lead(const Population& led, double time, float step_seconds, std::vector<Event>& events) {
  std::optional<Footing> footing = led.footing(who());
  if (!footing) {
    events.push_back({"absent", who().value_or(0), waypoints_[0].position});
    waypoints_.clear();
    return std::nullopt;
  }
  const double now = time + 0.5 * step_seconds;
  if (leg_ && aim_ + 1 < waypoints_.size() && began_ + leg_->seconds() < now) {
    ++aim_;
    while (aim_ + 1 < waypoints_.size() && waypoints_[aim_].at < now) ++aim_;
    if (waypoints_[aim_].at >= now) set_out(*footing, time);
  }
  for (; !finished() && waypoints_[0].at < now; waypoints_.erase(waypoints_.begin())) {
    events.push_back(
        {"waypoint", who().value_or(0), who() ? led.member(id_).value().pose.placement.position : footing->position});
    aim_ -= std::min(aim_, 1U);
  }
  if (finished() ||
      (!leg_ && has_time_in_hand(*footing, waypoints_[0].position, static_cast<float>(waypoints_[0].at - time))))
    return std::nullopt;
  if (!leg_) set_out(*footing, time);

  const auto elapsed = static_cast<float>(time - began_);
  // Any further ahead, and a nimble creature would cut its corners.
  const float nimble = who() ? 0.3F * footing->turning_radius / (footing->cruising_speed + 1e-9F) : infinity;
  const float foresight = std::max(std::min(nimble, 0.35F), 3 * step_seconds);
  return Lead{who(), leg_->at(elapsed), (leg_->at(elapsed + step_seconds) - leg_->at(elapsed)) / step_seconds,
              leg_->at(elapsed + foresight), foresight};
}

}  // namespace throng::sim
