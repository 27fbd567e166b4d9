#include "sim/leg.h"

#include <vector>

#include "base/exact.h"

namespace throng::sim {
namespace {

std::vector<Vec3> arrivals(const Leg::Goal& goal, Vec3 direct) {
  constexpr int ways = 12;
  if (goal.onward) return {normalize_or(*goal.onward, direct)};
  std::vector<Vec3> all;
  for (int way = 0; way < ways; ++way) {
    const Vec2 turn = exact::circle(2 * pi * static_cast<float>(way) / ways);
    all.push_back(normalize_or(
        {direct.x * turn.x - direct.z * turn.y, 0.5F * direct.y, direct.x * turn.y + direct.z * turn.x}, direct));
  }
  return all;
}

}  // namespace

Leg::Leg(const Footing& start, const Goal& goal, bool leisurely) {
  const Vec3 chord = goal.position - start.position;
  const float distance = glm::length(chord);
  const Vec3 heading =
      normalize_or(start.velocity + (start.cruising_speed > 0 ? Vec3(0) : chord / goal.seconds), {0, 0, 1});
  const float radius = start.cruising_speed > 0 ? start.turning_radius : 0.3F * distance;
  const float usual = std::max(start.cruising_speed * goal.seconds, distance) + 1e-6F;
  const std::array handles{distance, 0.6F * distance, 1.6F * distance, 3 * radius, 6 * radius, 10 * radius};
  std::vector<Vec3> bulges{Vec3(0)};
  for (const Vec3 side : {basis_along(heading)[0], basis_along(normalize_or(chord, heading))[0]})
    for (const float radii : {1.0F, -1.0F, 2.2F, -2.2F, 4.0F, -4.0F}) bulges.push_back(side * (radii * radius));

  Leg trial;
  trial.from_ = start.position;
  float least = infinity;
  for (const Vec3 arrival : arrivals(goal, normalize_or(chord, heading))) {
    trial.to_ = goal.position + arrival * start.overhang;
    for (size_t choice = 0; choice < handles.size() * bulges.size(); ++choice) {
      trial.from_slope_ = heading * handles[choice % handles.size()];
      trial.to_slope_ = arrival * handles[choice % handles.size()];
      trial.bulge_ = bulges[choice / handles.size()];
      const float strain = 0.3F * square(trial.measure() * radius);
      const float pace = trial.lengths_.back() / usual + 1e-6F;
      if (const float cost = strain + pace + (leisurely ? 0.8F / pace : 0); cost < least) {
        least = cost;
        *this = trial;
      }
    }
  }
  seconds_ = goal.seconds;
  // Any faster at the ends, and it would have to go backward in between.
  speeds_ = glm::min(Vec2(glm::length(start.velocity), goal.onward ? glm::length(*goal.onward) : start.cruising_speed),
                     2 * lengths_.back() / seconds_);
}

Vec3 Leg::point(float share) const {
  return hermite(from_, from_slope_, to_, to_slope_, share) + bulge_ * square(4 * share * (1 - share));
}

float Leg::measure() {
  float tightest = 0;
  Vec3 last = from_;
  Vec3 way = normalize_or(from_slope_, Vec3(0));
  for (size_t link = 1; link <= links; ++link) {
    const Vec3 next = point(static_cast<float>(link) / links);
    const float length = glm::length(next - last) + 1e-9F;
    tightest = std::max(tightest, glm::length((next - last) / length - way) / length);
    lengths_[link] = lengths_[link - 1] + length;
    way = (next - last) / length;
    last = next;
  }
  return tightest;
}

Vec3 Leg::at(float elapsed) const {
  if (elapsed >= seconds_) return to_ + final_velocity() * (elapsed - seconds_);
  const float gone = hermite(0.0F, speeds_.x * seconds_, lengths_.back(), speeds_.y * seconds_, elapsed / seconds_);
  const auto link = static_cast<size_t>(std::lower_bound(&lengths_[1], &lengths_.back(), gone) - &lengths_[1]);
  const float within = (gone - lengths_[link]) / std::max(lengths_[link + 1] - lengths_[link], 1e-9F);
  return point((static_cast<float>(link) + saturate(within)) / links);
}

}  // namespace throng::sim
