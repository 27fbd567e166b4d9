#include "sim/flock/flock.h"

#include "base/parallel.h"

namespace throng::sim {
namespace {

constexpr size_t chunk = 2048;

// From -1 to 1, most often near 0.
float trait(Key key) { return key.with(0).uniform() - key.with(1).uniform(); }

}  // namespace

Flock::Flock(FlockPlan plan, Key key) : plan_(std::move(plan)), key_(key) { add_agents(plan_.count); }

void Flock::retune(const PopulationPlan& plan) { plan_ = dynamic_cast<const FlockPlan&>(plan); }

void Flock::add_agents(size_t total) {
  const size_t first = now_.count;
  now_.resize(total);
  parallel_chunks(total - first, chunk, [&](size_t begin, size_t end) {
    for (size_t newcomer = begin; newcomer < end; ++newcomer) {
      const size_t index = first + newcomer;
      now_.id[index] = next_id_ + static_cast<uint32_t>(newcomer);
      const Key key = key_.with(now_.id[index]);
      const Start::Spot spot = plan_.start->place(key.with("start"), total);
      now_.position.set(index, spot.position);
      now_.heading.set(index, spot.heading);
      now_.side.set(index, basis_along(spot.heading)[0]);
      now_.phase[index] = key.with("phase").uniform();
      now_.bend[index] = 0;
      now_.build[index] = trait(key.with("build"));
      now_.pace[index] = trait(key.with("pace"));
    }
    for (const auto& behavior : plan_.behaviors) behavior->constrain(now_, first + begin, first + end);
  });
  next_id_ += static_cast<uint32_t>(total - first);
}

void Flock::remove_newest(size_t total) {
  std::vector<uint32_t> ids(now_.id.data(), now_.id.data() + now_.count);
  const auto cut = ids.begin() + static_cast<ptrdiff_t>(total);
  std::nth_element(ids.begin(), cut, ids.end());
  size_t kept = 0;
  for (size_t index = 0; index < now_.count; ++index) {
    if (now_.id[index] >= *cut) continue;
    Agents::for_each_column([&](auto& column) { column[kept] = column[index]; }, now_);
    ++kept;
  }
  now_.resize(total);
}

void Flock::sort_into_before(const Extent& extent, Tick tick) {
  float sight = 0;
  for (const auto& behavior : plan_.behaviors) sight = std::max(sight, behavior->sight());
  before_.resize(now_.count);
  if (sight == 0 || now_.count == 0) return std::swap(before_, now_);

  grid_.build(now_.points(), extent, sight, static_cast<uint32_t>(tick.step));
  neighbors_.resize(grid_.shown_count());
  const std::span<const uint32_t> order = grid_.order();
  parallel_chunks(now_.count, chunk, [&](size_t begin, size_t end) {
    const auto gather = [&](auto& sorted, const auto& unsorted) {
      for (size_t index = begin; index < end; ++index) sorted[index] = unsorted[order[index]];
    };
    Agents::for_each_column(gather, before_, now_);
    for (size_t index = begin; index < end; ++index)
      if (const uint32_t number = grid_.shown_number(index); number != NeighborGrid::hidden)
        neighbors_[number] = {before_.position[index], before_.heading[index]};
  });
}

Gait Flock::gait(Tick tick) const {
  constexpr float righting_rate = 5;
  const shape::Spine spine = plan_.body->spine();
  return {.travel = plan_.speed * tick.seconds,
          .speed_spread = plan_.speed_spread,
          .length = spine.length,
          .size_spread = plan_.size_spread,
          .stride = spine.stride,
          .turn = exact::circle(radians(std::min(180.0F, plan_.turn_rate * tick.seconds))),
          .error = radians(plan_.error),
          .key = key_.with("error").with(static_cast<uint64_t>(tick.step)).bits(),
          .level = plan_.level,
          .bank = plan_.bank,
          .righting = righting_rate * tick.seconds};
}

void Flock::step(Tick tick) {
  const auto wanted = static_cast<size_t>(plan_.count);
  if (wanted > now_.count) add_agents(wanted);
  if (wanted < now_.count) remove_newest(wanted);

  const Extent extent = extent_of(now_.points());
  sort_into_before(extent, tick);
  const FlockView view{before_, grid_, neighbors_, extent.centroid};
  const Gait step_gait = gait(tick);
  parallel_chunks(now_.count, Steering::capacity, [&](size_t begin, size_t end) {
    Steering steering{begin, end};
    for (const auto& behavior : plan_.behaviors) behavior->steer(view, steering);
    move_agents(step_gait, steering, before_, now_);
    for (const auto& behavior : plan_.behaviors) behavior->constrain(now_, begin, end);
  });
}

void Flock::save(ByteWriter& out) const {
  out.put(next_id_);
  out.put(static_cast<uint32_t>(now_.count));
  Agents::for_each_column([&](const auto& column) { out.put_all(std::span(column.data(), now_.count)); }, now_);
}

void Flock::load(ByteReader& in) {
  next_id_ = in.get<uint32_t>();
  const auto total = in.get<uint32_t>();
  in.require(total * sizeof(uint32_t));
  now_.resize(total);
  Agents::for_each_column([&](auto& column) { in.get_all(std::span(column.data(), total)); }, now_);
  before_ = now_;
}

stage::Pose Flock::pose(const Agents& agents, size_t index) const {
  const Vec3 heading = agents.heading[index];
  const Vec3 side = agents.side[index];
  const shape::Quat rotation = glm::normalize(glm::quat_cast(Mat3(side, glm::cross(heading, side), heading)));
  return {{agents.position[index], rotation, 1 + agents.build[index] * plan_.size_spread},
          {agents.phase[index], agents.bend[index]}};
}

std::vector<Agent> Flock::agents(float share) const {
  // An id in the high half and a place in the low: no two are equal, so any sort gives the same order.
  std::vector<uint64_t> by_id(now_.count);
  for (size_t index = 0; index < now_.count; ++index) by_id[index] = uint64_t{now_.id[index]} << 32U | index;
  std::sort(by_id.begin(), by_id.end());

  std::vector<Agent> all(now_.count);
  parallel_chunks(now_.count, chunk, [&](size_t begin, size_t end) {
    for (size_t rank = begin; rank < end; ++rank) {
      const auto index = static_cast<uint32_t>(by_id[rank]);
      stage::Pose at = pose(now_, index);
      if (share < 1) {
        const stage::Pose from = pose(before_, index);
        const float beats = fraction(at.stroke.phase - from.stroke.phase);
        at = {shape::blend(from.placement, at.placement, share),
              {fraction(from.stroke.phase + beats * share), glm::mix(from.stroke.bend, at.stroke.bend, share)}};
      }
      const float speed = plan_.speed * (1 + now_.pace[index] * plan_.speed_spread);
      all[rank] = {now_.id[index], at, now_.heading[index] * speed};
    }
  });
  return all;
}

}  // namespace throng::sim
