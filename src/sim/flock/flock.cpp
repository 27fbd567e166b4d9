#include "sim/flock/flock.h"

#include "base/lists.h"
#include "base/parallel.h"

namespace throng::sim {
namespace {

constexpr size_t chunk = 2048;

}  // namespace

Flock::Flock(const FlockPlan& plan, Key key) : plan_(plan), spine_(plan.body->spine()), key_(key) {
  now_.busy = before_.busy = plan.needs().errand;
  now_.minded = before_.minded = plan.needs().mind || now_.busy;
  for (const auto& behavior : plan.behaviors) memories_.push_back(behavior->remember());
  now_.trailing = before_.trailing = spine_.trails;
  add_agents(plan_.count, [&](Key start) { return plan_.start->place(start, plan_.count); }, nullptr);
}

void Flock::retune(const PopulationPlan& plan) { plan_ = dynamic_cast<const FlockPlan&>(plan); }

void Flock::add_agents(size_t count, const std::function<Start::Spot(Key)>& place, const Company* company) {
  const size_t first = now_.count;
  now_.resize(first + count);
  parallel_chunks(count, chunk, [&](size_t begin, size_t end) {
    for (size_t index = first + begin; index < first + end; ++index) {
      now_.id[index] = next_id_ + static_cast<uint32_t>(index - first);
      const Key key = key_.with(now_.id[index]);
      const Start::Spot spot = place(key.with("start"));
      now_.position.set(index, spot.position);
      now_.heading.set(index, spot.heading);
      now_.side.set(index, basis_along(spot.heading)[0]);
      now_.phase[index] = key.with("phase").uniform();
      now_.bend[index] = 0;
      now_.build[index] = inborn(key.with("build"));
      now_.pace[index] = inborn(key.with("pace"));
      if (now_.minded) now_.mind[index] = {};
      if (now_.busy) now_.errand[index] = {};
    }
    for (const auto& behavior : plan_.behaviors) behavior->constrain(company, now_, first + begin, first + end);
    for (size_t index = first + begin; index < first + end && now_.trailing; ++index)
      now_.trail[index] = Trail(now_.position[index], now_.heading[index], spine_.length * size_of(index));
  });
  next_id_ += static_cast<uint32_t>(count);
}

void Flock::keep_numbers(Tick tick, const Company& company) {
  const auto count = static_cast<uint32_t>(plan_.count);
  lost_ = std::min(lost_, count);
  size_t wanted = count - lost_;
  if (now_.busy) {
    const auto gone = [](const Errand& errand) { return errand.life <= 0; };
    const std::span errands(now_.errand.data(), now_.count);
    wanted +=
        std::ranges::count_if(errands, [](const Errand& errand) { return errand.life > 0 && errand.life < infinity; });
    if (std::ranges::any_of(errands, gone)) now_.keep([&](size_t index) { return !gone(now_.errand[index]); });
  }
  if (wanted > now_.count)
    add_agents(wanted - now_.count, [&](Key key) { return plan_.start->place(key, count); }, &company);
  if (wanted < now_.count) {
    std::vector<uint32_t> ids(now_.id.data(), now_.id.data() + now_.count);
    const auto cut = ids.begin() + static_cast<ptrdiff_t>(wanted);
    std::nth_element(ids.begin(), cut, ids.end());
    now_.keep([&](size_t index) { return now_.id[index] < *cut; });
  }

  // Newcomers set out in a small school every few seconds, heading for the rest.
  constexpr float seconds_between = 4;
  if (lost_ == 0 || tick.step % std::max<int64_t>(1, std::llround(seconds_between / tick.seconds)) != 0) return;
  const auto coming = std::min(lost_, static_cast<uint32_t>(std::ceil(plan_.newcomers.rate * seconds_between)));
  const Vec2 way = key_.with("newcomers").with(static_cast<uint64_t>(tick.step)).on_circle();
  const Vec3 inward(way.x, 0, way.y);
  const Vec3 origin = company.all[tick.population].center - inward * plan_.newcomers.distance;
  const float radius = 1.2F * spine_.length * exact::cbrt(static_cast<float>(coming));
  add_agents(
      coming,
      [&](Key key) {
        return Start::Spot{origin + key.on_sphere() * (radius * exact::cbrt(key.with("depth").uniform())), inward};
      },
      &company);
  lost_ -= coming;
}

// Each young one starts as a copy of its parent, with no size, and a little astray.
void Flock::bear(const std::vector<uint32_t>& parents) {
  const size_t first = now_.count;
  for (Agents* agents : {&now_, &before_}) {
    agents->resize(first + parents.size());
    for (size_t young = 0; young < parents.size(); ++young) {
      const size_t index = first + young;
      Agents::for_each_column([&](auto& column) { column[index] = column[parents[young]]; }, *agents);
      agents->id[index] = next_id_ + static_cast<uint32_t>(young);
      agents->position.set(index,
                           agents->position[index] + key_.with(agents->id[index]).on_sphere() * (0.2F * spine_.length));
      agents->pace[index] = inborn(key_.with(agents->id[index]).with("pace"));
      agents->errand[index].growth = 0;
      agents->errand[index].life = std::numeric_limits<float>::max();
    }
  }
  next_id_ += static_cast<uint32_t>(parents.size());
}

void Flock::sort_into_before(const Extent& extent, Tick tick, const Company& company) {
  float sight = 0;
  for (const auto& behavior : plan_.behaviors) sight = std::max(sight, behavior->sight());
  before_.resize(now_.count);
  if (sight == 0 || now_.count == 0) return std::swap(before_, now_);

  const bool mingling = !plan_.mingles.empty();
  if (mingling) {
    positions_ = now_.position;
    headings_ = now_.heading;
    size_t total = now_.count;
    for (const std::string& name : plan_.mingles) {
      const std::vector<Neighbor>& others = company.named(name).members;
      if (&company.named(name) == &company.all[tick.population]) continue;
      positions_.resize(total + others.size());
      headings_.resize(total + others.size());
      for (const Neighbor& other : others) {
        positions_.set(total, other.position);
        headings_.set(total++, other.heading);
      }
    }
    const Points all{positions_.x.data(), positions_.y.data(), positions_.z.data(), total};
    grid_.build(all, extent_of(all), sight, static_cast<uint32_t>(tick.step));
  } else {
    grid_.build(now_.points(), extent, sight, static_cast<uint32_t>(tick.step));
  }

  neighbors_.resize(grid_.shown_count());
  const auto show = [&](size_t begin, size_t end, const auto& neighbor_at) {
    for (size_t index = begin; index < end; ++index)
      if (const uint32_t number = grid_.shown_number(index); number != NeighborGrid::hidden)
        neighbors_[number] = neighbor_at(index);
  };
  if (mingling) {
    parallel_chunks(grid_.order().size(), chunk, [&](size_t begin, size_t end) {
      show(begin, end,
           [&](size_t index) { return Neighbor{positions_[grid_.order()[index]], headings_[grid_.order()[index]]}; });
    });
    grid_.keep_first(now_.count);
  }
  const std::span<const uint32_t> order = grid_.order();
  parallel_chunks(now_.count, chunk, [&](size_t begin, size_t end) {
    const auto gather = [&](auto& sorted, const auto& unsorted) {
      for (size_t index = begin; index < end; ++index) sorted[index] = unsorted[order[index]];
    };
    Agents::for_each_column(gather, before_, now_);
    if (!mingling)
      show(begin, end, [&](size_t index) { return Neighbor{before_.position[index], before_.heading[index]}; });
  });
}

Gait Flock::gait(Tick tick) const {
  constexpr float righting_rate = 5;
  return {.travel = plan_.speed * tick.seconds,
          .speed_spread = plan_.speed_spread,
          .length = spine_.length,
          .size_spread = plan_.size_spread,
          .stride = spine_.stride,
          .turn = exact::circle(radians(std::min(180.0F, plan_.turn_rate * tick.seconds))),
          .error = radians(plan_.error),
          .key = key_.with("error").with(static_cast<uint64_t>(tick.step)).bits(),
          .level = plan_.level,
          .bank = plan_.bank,
          .righting = righting_rate * tick.seconds};
}

void Flock::step_run(const FlockView& view, std::span<const std::any> surveys, const Gait& gait, Steering& steering) {
  for (size_t index = steering.begin; index < steering.end && now_.minded; ++index) {
    Mind& mind = now_.mind[index] = before_.mind[index];
    mind.since += view.seconds;
    mind.hunger += view.seconds;
    mind.breath += view.seconds;
    mind.haste = mind.agility = 1;
    if (now_.busy) now_.errand[index] = before_.errand[index];
  }
  for (size_t index = 0; index < surveys.size(); ++index) plan_.behaviors[index]->steer(view, surveys[index], steering);
  const float quickening = plan_.acceleration * view.seconds / std::max(plan_.speed, 1e-3F);
  for (size_t index = steering.begin; index < steering.end && now_.minded; ++index) {
    Mind& mind = now_.mind[index];
    mind.effort = approach(mind.effort, mind.haste, quickening);
    steering.pace(index, mind.effort, mind.agility);
  }
  for (size_t index = 0; index < surveys.size(); ++index)
    plan_.behaviors[index]->overrule(view, surveys[index], steering);
  const Vec3 drift = follow_leads(view, steering);

  move_agents(gait, steering, before_, now_);
  for (size_t index = steering.begin; index < steering.end && drift != Vec3(0); ++index)
    now_.position.set(index, now_.position[index] + drift);
  if (steering.overruled) overruled_seconds_ = view.seconds;
  for (size_t index = 0; index < surveys.size(); ++index)
    plan_.behaviors[index]->follow_up(view, surveys[index], steering, now_);
  for (const auto& behavior : plan_.behaviors) behavior->constrain(&view.company, now_, steering.begin, steering.end);
  for (size_t index = steering.begin; index < steering.end && now_.trailing; ++index)
    (now_.trail[index] = before_.trail[index]).extend(now_.position[index], spine_.length * size_of(index));
}

Deeds Flock::step(Tick tick, const Company& company) {
  keep_numbers(tick, company);
  overruled_seconds_ = 0;
  const Extent extent = extent_of(now_.points());
  sort_into_before(extent, tick, company);
  const FlockView view{before_,
                       grid_,
                       neighbors_,
                       extent.centroid,
                       company,
                       company.all[tick.population],
                       static_cast<double>(tick.step) * tick.seconds,
                       tick.seconds,
                       plan_.speed,
                       spine_.length,
                       key_,
                       tick.step};
  std::vector<std::any> surveys;
  Deeds deeds;
  for (size_t index = 0; index < memories_.size(); ++index) {
    const Behavior& behavior = *plan_.behaviors[index];
    surveys.push_back(memories_[index] ? behavior.recall(view, *memories_[index], deeds) : behavior.survey(view));
  }
  const Gait step_gait = gait(tick);
  std::vector<std::pair<Deeds, std::vector<stage::Puff>>> runs(divide_up(now_.count, Steering::capacity));
  parallel_chunks(now_.count, Steering::capacity, [&](size_t begin, size_t end) {
    auto& run = runs[begin / Steering::capacity];
    Steering steering{begin, end, now_.mind, now_.errand, run.first, run.second};
    step_run(view, surveys, step_gait, steering);
  });

  for (stage::Puff& puff : puffs_) puff.age += tick.seconds;
  std::erase_if(puffs_,
                [](const stage::Puff& puff) { return puff.age > (puff.thrown != 0 ? 1 : stage::Puff::longest_life); });
  for (auto& run : runs) {
    append(deeds.events, std::move(run.first.events));
    append(deeds.bites, std::move(run.first.bites));
    append(deeds.parents, std::move(run.first.parents));
    append(puffs_, std::move(run.second));
  }
  if (!deeds.parents.empty()) bear(deeds.parents);
  return deeds;
}

void Flock::settle(Tick tick, const Company& company) {
  for (size_t index = 0; index < memories_.size(); ++index)
    if (memories_[index]) plan_.behaviors[index]->settle(company, tick.step, *memories_[index], now_);
}

void Flock::settle_in(const Company& company) {
  if (!plan_.needs().scenery) return;
  for (const auto& behavior : plan_.behaviors) behavior->constrain(&company, now_, 0, now_.count);
}

void Flock::act(const Action& action) {
  for (const auto& memory : memories_)
    if (memory) memory->act(action);
  for (const auto& behavior : plan_.behaviors)
    for (size_t index = 0; index < now_.count && now_.minded; ++index) behavior->act(action.kind, now_.mind[index]);
}

uint32_t Flock::give_up(Vec3 mouth, float reach, uint32_t most) {
  const auto near = [&](size_t index) { return length_squared(now_.position[index] - mouth) < square(reach); };
  const size_t count = now_.count;
  int any = 0;
#pragma omp simd reduction(| : any)
  for (size_t index = 0; index < count; ++index) any |= static_cast<int>(near(index));
  if (any == 0) return 0;

  std::vector<bool> kept(count, true);
  uint32_t caught = 0;
  for (size_t index = 0; index < count && caught < most; ++index) {
    kept[index] = !near(index);
    caught += kept[index] ? 0 : 1;
  }
  for (Agents* agents : {&now_, &before_}) agents->keep([&](size_t index) { return kept[index]; });
  lost_ += caught;
  return caught;
}

void Flock::shove(uint32_t id, Vec3 offset) {
  const size_t index = now_.index_of(id);
  now_.position.set(index, now_.position[index] + offset);
  if (now_.trailing) now_.trail[index].shift(offset);
}

void Flock::save(ByteWriter& out) const {
  out.put(next_id_);
  out.put(lost_);
  out.put_list<stage::Puff>(puffs_);
  out.put(static_cast<uint32_t>(now_.count));
  Agents::for_each_column([&](const auto& column) { out.put_all(std::span(column.data(), now_.count)); }, now_);
  for (const auto& memory : memories_)
    if (memory) memory->save(out);
}

void Flock::load(ByteReader& in) {
  next_id_ = in.get<uint32_t>();
  lost_ = in.get<uint32_t>();
  puffs_ = in.get_list<stage::Puff>();
  const auto total = in.get<uint32_t>();
  in.require(total * sizeof(uint32_t));
  now_.resize(total);
  Agents::for_each_column([&](auto& column) { in.get_all(std::span(column.data(), total)); }, now_);
  before_ = now_;
  overruled_seconds_ = 0;
  for (const auto& memory : memories_)
    if (memory) memory->load(in);
}

}  // namespace throng::sim
