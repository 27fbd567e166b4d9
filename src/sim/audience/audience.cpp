#include "sim/audience/audience.h"

namespace throng::sim {
namespace {

constexpr float walking_speed = 1.2F;
constexpr double touch_seconds = 1;
// Cues number their own visitors. These are where the ids of the rest begin.
constexpr uint32_t first_of_track = 1'000'000;
constexpr uint32_t first_of_crowd = 2'000'000;
constexpr uint32_t bare_touch = 3'000'000;

}  // namespace

void AudiencePlan::describe(config::Table& table) {
  table.add("track", track, "A CSV file with the columns time, id, x, z, and if wanted y and touch");
  table.add("crowd", crowd, "Built-in visitors, who wander from wall to wall").range(0, 200).cueable();
  table.add("touches", touches, "Share of their stops at which they touch it").range(0, 1).cueable();
}

Audience::Audience(const AudiencePlan& plan, const Room& room, Key key)
    : plan_(plan), room_(room), key_(key), tracks_(plan.track ? read_tracks(*plan.track) : std::vector<Track>()) {}

Vec3 Audience::Guest::at(double time) const {
  return glm::mix(from, to,
                  saturate(static_cast<float>(time - since) * walking_speed / (glm::length(to - from) + 1e-6F)));
}

void Audience::act(const Action& action, double time) {
  const uint32_t id = action.id ? static_cast<uint32_t>(*action.id) : bare_touch;
  Vec3 to = action.position.value_or(Vec3(0));
  if (to.y == 0) to.y = hand_height;
  Guest guest{time, id, action.kind == "touch" ? 1U : 0U, to, to};
  std::erase_if(guests_, [&](const Guest& other) {
    if (other.touching != 0) return time > other.since + touch_seconds;
    if (other.id == id) guest.from = other.at(time);
    return other.id == id;
  });
  if (action.kind != "leave") guests_.push_back(guest);
}

Visitor Audience::visitor(uint32_t id, Vec3 position, bool touching, bool began) const {
  const Vec3 half = 0.5F * room_.size;
  Vec3 wall = Box{half * Vec3(-1, 0, -1), half * Vec3(1, 2, 1)}.clamped(position);
  const int axis = half.x - std::abs(wall.x) < half.z - std::abs(wall.z) ? 0 : 2;
  const float distance = half[axis] - std::abs(wall[axis]);
  const float side = std::copysign(1.0F, wall[axis]);
  wall[axis] = side * half[axis];
  return {id, room_.position + wall, Mat3(1)[axis] * side, distance, touching || began, began};
}

// Each walks to a place, mostly by a wall, and stays a while.
Track::Sample Audience::wanderer(int number, double time) const {
  const Key own = key_.with(number);
  const double legs = time / own.between(12, 20) + own.with("start").uniform();
  const auto leg = static_cast<int64_t>(std::floor(legs));
  const auto stop = [&](int64_t index) {
    const Key key = own.with(static_cast<uint64_t>(index));
    const Vec3 chance = key.in_cube();
    const Vec3 half = 0.5F * room_.size;
    Vec3 place((1.7F * chance.x - 0.85F) * half.x, glm::mix(1.1F, 1.9F, chance.y), (1.7F * chance.z - 0.85F) * half.z);
    const int axis = key.with("wall").uniform() * (half.x + half.z) < half.z ? 0 : 2;
    place[axis] = std::copysign(std::max(0.0F, half[axis] - 0.35F), place[axis]);
    return place;
  };
  const auto share = static_cast<float>(legs - static_cast<double>(leg));
  const bool touches = own.with(static_cast<uint64_t>(leg)).with("touch").uniform() < plan_.touches;
  return {time, glm::mix(stop(leg - 1), stop(leg), smoothstep(0, 0.4F, share)),
          touches && share > 0.7F && share < 0.78F};
}

std::vector<Visitor> Audience::visitors(double before, double now) const {
  std::vector<Visitor> all;
  for (const Guest& guest : guests_)
    if (guest.touching == 0 || now <= guest.since + touch_seconds)
      all.push_back(visitor(guest.id, guest.at(now), guest.touching != 0, guest.touching != 0 && guest.since > before));
  for (uint32_t index = 0; index < tracks_.size(); ++index)
    if (const std::optional<Track::Sample> sample = tracks_[index].at(now))
      all.push_back(visitor(first_of_track + index, sample->position, sample->touching,
                            tracks_[index].touches_between(before, now)));
  for (int number = 0; number < plan_.crowd; ++number) {
    const Track::Sample sample = wanderer(number, now);
    all.push_back(visitor(first_of_crowd + number, sample.position, sample.touching,
                          sample.touching && !wanderer(number, before).touching));
  }
  return all;
}

}  // namespace throng::sim
