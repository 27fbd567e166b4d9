#include "sim/tank/tank.h"

#include "base/lists.h"
#include "sim/tank/confines.h"
#include "sim/tank/pilot.h"

namespace throng::sim {

Vec3 velocity_of(const Flake& flake) {
  const Vec3 chance = Key(flake.key).in_cube();
  const Vec2 flutter = exact::circle((1.5F + chance.x) * flake.age + 7 * chance.y);
  const float sinking = smoothstep(0, 1.5F, flake.age) * smoothstep(Flake::life - 1.9F, Flake::life - 2, flake.age);
  return Vec3(0.012F * flutter.x, -0.018F - 0.022F * chance.z, 0.012F * flutter.y) * sinking;
}

Tank::Tank(const TankPlan& plan, Key key) : plan_(plan), build_(plan.body->spine()), key_(key) {}

void Tank::retune(const PopulationPlan& plan) { plan_ = dynamic_cast<const TankPlan&>(plan); }

size_t Tank::index_of(uint32_t id) const { return position_in(now_, id, &Swimmer::id); }

void Tank::settle_in(const Company& company) {
  const Vec3 size = company.tank.size();
  const Vec3 largest = Vec3(2 * build_.radii[1].x + build_.spine.sweep, 2.1F * build_.height(), 1.2F) *
                       (build_.spine.length * (1 + plan_.size_spread));
  if (plan_.count > 0 &&
      (size.y < largest.y || std::max(size.x, size.z) < largest.z || std::min(size.x, size.z) < largest.x))
    plan_.place.fail(fmt::format(
        "these fish do not fit in the tank, which must be at least {:.3g} m long, {:.3g} m high and {:.3g} m across",
        largest.z, largest.y, largest.x));
  for (const TankPlan::Place& place : plan_.places)
    if (!company.tank.contains(place.position))
      plan_.place.fail("one of the places for these fish is outside the tank");
  keep_numbers(company);
  before_ = now_;
}

float Tank::room_for(const Swimmer& fish, const Company& company) const {
  const Hull hull = hull_of(fish);
  const float enough = 0.1F * fish.length;
  const Box near = hull.bounds().grown(enough);
  const Confines confines(company, near);
  if (confines.crowds(fish.bearing.position, 0)) return -fish.length;
  float room = confines.clearance(hull, enough).width;
  const auto mind = [&](const std::vector<Hull>& others) {
    for (const Hull& other : others)
      if (near.touches(other.bounds())) room = std::min(room, gap_of(hull, other, enough).width);
  };
  mind(hulls_);
  for (const Presence& presence : company.all) mind(presence.hulls);
  return room;
}

void Tank::add_fish(const Company& company) {
  constexpr int most_trials = 400;
  Swimmer fish;
  fish.id = next_id_++;
  const Key key = key_.with(fish.id);
  fish.length = build_.spine.length * (1 + plan_.size_spread * inborn(key.with("build")));
  fish.pace = 1 + 0.2F * inborn(key.with("pace"));
  fish.fidgets.fin_phases = key.with("fins").in_cube();
  fish.fidgets.shares[0] = key.with("drift").uniform();
  const bool placed = fish.id < plan_.places.size();
  Bearing best;
  float most = -infinity;
  for (int trial = 0; !placed && trial < most_trials && most < 0.1F * fish.length; ++trial) {
    // If its home is full, it looks further.
    const Box range = trial < most_trials / 2 ? range_of(plan_, company, Vec3(0.1F * fish.length)) : company.tank;
    fish.bearing.position = range.low + range.size() * key.with("start").with(trial).in_cube();
    fish.bearing.yaw = key.with("heading").with(trial).between(-pi, pi);
    if (const float room = room_for(fish, company); room > most) {
      most = room;
      best = fish.bearing;
    }
  }
  fish.bearing = best;
  if (placed) {
    const TankPlan::Place& place = plan_.places[fish.id];
    fish.bearing.position = place.position;
    fish.bearing.yaw = wrapped(radians(place.heading));
    if (place.goal) fish.notion = {.mode = Mode::cruise, .patience = 60, .goal = *place.goal};
  }
  fish.notion.anchor = fish.bearing.position;
  fish.helm.course = fish.bearing.yaw;
  now_.push_back(fish);
  hulls_.push_back(hull_of(fish));
}

void Tank::keep_numbers(const Company& company) {
  const auto wanted = static_cast<size_t>(plan_.count);
  while (now_.size() < wanted) add_fish(company);
  now_.resize(wanted);
  hulls_.resize(wanted);
}

void Tank::tend_food(Tick tick, const Company& company, std::vector<Event>& events) {
  const Box water = company.tank.grown(-0.004F);
  for (const std::optional<Vec3>& meal : std::exchange(meals_, {})) {
    const Vec3 middle = meal.value_or(Vec3(water.center().x, water.high.y, water.center().z));
    for (size_t flake = 0; flake < 2 * now_.size() + 4; ++flake) {
      const Key key = key_.with("food").with(static_cast<uint64_t>(tick.step)).with(food_.size());
      const Vec2 aside = key.with("way").on_circle() * (0.1F * std::sqrt(key.uniform()));
      food_.push_back(
          {water.clamped(middle + Vec3(aside.x, 0, aside.y)), -key.with("late").between(0, 2.5F), key.bits()});
    }
  }
  std::erase_if(food_, [&](Flake& flake) {
    flake.position = water.clamped(flake.position + velocity_of(flake) * tick.seconds);
    flake.age += tick.seconds;
    // One that has settled melts away.
    const Box near = Box{flake.position, flake.position}.grown(0.004F);
    if (flake.age > 0 && Confines(company, near).run(flake.position, -world_up, 0.005F) < 0.005F)
      flake.age = std::max(flake.age, Flake::life - 1.9F);
    for (const Swimmer& fish : now_) {
      if (fish.notion.mode != Mode::feed || flake.age < 0 ||
          glm::length(fish.mouth() - flake.position) > 0.06F * fish.length + 0.006F)
        continue;
      events.push_back({"eat", fish.id, flake.position});
      return true;
    }
    return flake.age > Flake::life;
  });
}

Deeds Tank::step(Tick tick, const Company& company) {
  constexpr float thoughts_a_second = 12;
  const std::vector<Hull>& known = company.all[tick.population].hulls;
  const std::vector<Lead>& leads = company.all[tick.population].leads;
  keep_numbers(company);
  before_ = now_;
  step_seconds_ = tick.seconds;
  Deeds deeds;
  const int64_t between = std::max<int64_t>(1, std::llround(1 / (thoughts_a_second * tick.seconds)));
  for (size_t index = 0; index < now_.size(); ++index) {
    Swimmer& fish = now_[index];
    const Key key = key_.with(fish.id);
    const auto lead = std::ranges::find(leads, fish.id, &Lead::id);
    if (lead != leads.end()) {
      // Its fins make up some of what dodging has cost it.
      const Vec3 gap = lead->position - fish.bearing.position;
      fish.bearing.position += gap * (tick.seconds * std::min(1.5F, 0.35F * fish.length / (glm::length(gap) + 1e-9F)));
    }
    if ((tick.step + fish.id) % between == 0 && index < known.size()) {
      const TankView view{plan_,
                          build_,
                          company,
                          before_,
                          food_,
                          key_,
                          key.with(static_cast<uint64_t>(tick.step)),
                          static_cast<double>(tick.step) * tick.seconds,
                          static_cast<float>(between) * tick.seconds,
                          deeds.events};
      pilot(fish, known[index], lead != leads.end() ? heed(fish, *lead) : make_up_mind(fish, view), view);
    }
    swim(fish, plan_, build_.spine, key, tick);
    hulls_[index] = hull_of(fish);
  }
  tend_food(tick, company, deeds.events);
  return deeds;
}

std::optional<Footing> Tank::footing(std::optional<uint32_t> id) const {
  const size_t index = id ? index_of(*id) : now_.size();
  if (index == now_.size()) return std::nullopt;
  const Swimmer& fish = now_[index];
  // Even one that hovers has a way that it faces.
  return Footing{fish.bearing.position,
                 fish.bearing.forward() * std::max(glm::length(fish.velocity()), 0.01F * fish.length),
                 plan_.speed * fish.pace * fish.length, fish.length};
}

void Tank::shove(uint32_t id, Vec3 offset) {
  const size_t index = index_of(id);
  now_[index].bearing.position += offset;
  hulls_[index] = hull_of(now_[index]);
}

void Tank::recall(uint32_t id) {
  const size_t index = index_of(id);
  Swimmer& fish = now_[index];
  fish.bearing = before_[index].bearing;
  fish.bearing.clips.back_out();
  fish.speed = fish.yaw_rate = fish.pitch_rate = 0;
  fish.scull = Vec3(0);
  fish.notion.retreat = 0.8F;
  hulls_[index] = hull_of(fish);
}

void Tank::save(ByteWriter& out) const {
  out.put(next_id_);
  out.put_list<Swimmer>(now_);
  out.put_list<Flake>(food_);
}

void Tank::load(ByteReader& in) {
  next_id_ = in.get<uint32_t>();
  before_ = now_ = in.get_list<Swimmer>();
  food_ = in.get_list<Flake>();
  meals_.clear();
  hulls_.clear();
  for (const Swimmer& fish : now_) hulls_.push_back(hull_of(fish));
}

}  // namespace throng::sim
