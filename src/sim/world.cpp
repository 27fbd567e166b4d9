#include "sim/world.h"

namespace throng::sim {
namespace {

// A frame's time, scaled to steps, may miss a whole step by a rounding error.
constexpr double step_tolerance = 1e-6;

}  // namespace

void WorldPlan::describe(config::Table& table) {
  table.add("seed", seed, "Master seed, when no other is given").range(0, 0x1p53).moves();
  table.add("step_rate", step_rate, "Simulation steps").range(1, 10000).unit("per s").moves();
  table.add("warm_up", warm_up, "Time simulated before frame 0").range(0, 86400).unit("s").moves();
  table.group("populations", populations, "Who lives here", population_kinds()).moves();
}

World::World(const WorldPlan& plan)
    : step_rate_(plan.step_rate), first_step_(-step_at(plan.warm_up)), step_(first_step_) {
  for (const auto& population : plan.populations)
    populations_.push_back({population.name, population.value->create(Key(plan.seed).with(population.name))});
}

void World::retune(const WorldPlan& plan) {
  for (size_t index = 0; index < populations_.size(); ++index)
    populations_[index].value->retune(*plan.populations.at(index).value);
}

void World::step() {
  for (const auto& population : populations_) population.value->step({step_, static_cast<float>(1 / step_rate_)});
  ++step_;
}

int64_t World::step_at(double time) const {
  return static_cast<int64_t>(std::ceil(time * step_rate_ - step_tolerance));
}

std::vector<std::vector<Agent>> World::agents_at(double time) const {
  if (step_at(time) != step_) throw WorkError("the simulation is at {} s, not at {} s", time_of(step_), time);
  const double short_by = static_cast<double>(step_) - time * step_rate_;
  const float share = short_by < step_tolerance ? 1 : static_cast<float>(1 - short_by);
  std::vector<std::vector<Agent>> all;
  for (const auto& population : populations_) all.push_back(population.value->agents(share));
  return all;
}

std::string World::save() const {
  ByteWriter out;
  out.put(step_);
  for (const auto& population : populations_) {
    out.put(hash_bytes(population.name));
    population.value->save(out);
  }
  return out.take();
}

void World::load(std::string_view state) {
  ByteReader in(state);
  step_ = in.get<int64_t>();
  for (const auto& population : populations_) {
    if (in.get<uint64_t>() != hash_bytes(population.name))
      throw InputError("the saved state has no population '{}'", population.name);
    population.value->load(in);
  }
  if (!in.finished()) throw InputError("the saved state holds more than this scene does");
}

}  // namespace throng::sim
