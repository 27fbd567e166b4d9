#include "sim/leg.h"

#include "base/random.h"

namespace throng::sim {
namespace {

// Somewhere in the level unit disc.
Vec3 level_step(Key key) {
  const Vec2 step = key.with(0).on_circle() * key.with(1).uniform();
  return {step.x, 0, step.y};
}

}  // namespace

Leg::Leg(const Footing& start, const Goal& goal, bool leisurely) {
  const Vec3 chord = goal.position - start.position;
  const float distance = glm::length(chord);
  const Vec3 heading =
      normalize_or(start.velocity + (start.cruising_speed > 0 ? Vec3(0) : chord / goal.seconds), {0, 0, 1});
  const float radius = start.cruising_speed > 0 ? start.turning_radius : 0.3F * distance;
  const float usual = std::max(start.cruising_speed * goal.seconds, distance) + 1e-6F;
  const auto cost_of = [&](Leg& trial) {
    const float strain = 0.5F * square(trial.measure() * radius);
    const float pace = trial.lengths_.back() / usual + 1e-6F;
    return strain + pace + (leisurely ? 0.8F / pace : 0);
  };

  // From each of many starts, it tries ever smaller changes at random, and keeps those that help.
  constexpr int starts = 24;
  constexpr int changes = 250;
  float least = infinity;
  for (int number = 0; number < starts; ++number) {
    const Key key(number);
    const float reach = number == 0 ? distance : key.between(0.5F, 2) * (distance + 4 * radius);
    Leg best;
    best.from_ = start.position;
    best.to_ = goal.position;
    best.from_slope_ = heading * reach;
    best.to_slope_ = normalize_or(goal.onward.value_or(number == 0 ? chord : level_step(key)), heading) * reach;
    best.bulge_ = number == 0 ? Vec3(0) : level_step(key.with("bulge")) * (0.4F * reach);
    float cost = cost_of(best);
    for (int change = 0; change < changes; ++change) {
      const Key draw = key.with(change);
      const float size = 0.4F * square(1 - static_cast<float>(change) / changes);
      Leg trial = best;
      trial.from_slope_ *= 1 + size * draw.with("from").between(-1, 1);
      trial.to_slope_ *= 1 + size * draw.with("to").between(-1, 1);
      if (!goal.onward) trial.to_slope_ += level_step(draw.with("arrival")) * (size * reach);
      trial.bulge_ += level_step(draw) * (0.3F * size * reach);
      if (const float tried = cost_of(trial); tried < cost) {
        cost = tried;
        best = trial;
      }
    }
    if (cost >= least) continue;
    least = cost;
    *this = best;
  }
  seconds_ = goal.seconds;
  // Any faster at the ends, and it would have to go backward in between.
  speeds_ = glm::min(Vec2(glm::length(start.velocity), goal.onward ? glm::length(*goal.onward) : start.cruising_speed),
                     2 * lengths_.back() / seconds_);
  steady_ = std::min({goal.steady, 0.7F * seconds_, 0.7F * lengths_.back() / (speeds_.x + 1e-9F)});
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
  const float rest = seconds_ - steady_;
  const float gone = elapsed < steady_ ? speeds_.x * elapsed
                                       : hermite(speeds_.x * steady_, speeds_.x * rest, lengths_.back(),
                                                 speeds_.y * rest, (elapsed - steady_) / rest);
  const auto link = static_cast<size_t>(std::lower_bound(&lengths_[1], &lengths_.back(), gone) - &lengths_[1]);
  const float within = (gone - lengths_[link]) / std::max(lengths_[link + 1] - lengths_[link], 1e-9F);
  return point((static_cast<float>(link) + saturate(within)) / links);
}

}  // namespace throng::sim
